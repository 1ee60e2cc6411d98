# The variables that are live at each point of one large function.
Decl follows(Point, Next) bound [/number, /number].
Decl reads(Point, Variable) bound [/number, /number].
Decl assigns(Point, Variable) bound [/number, /number].

live(Point, Variable) :- reads(Point, Variable).
live(Point, Variable) :- follows(Point, Next), live(Next, Variable), !assigns(Point, Variable).
