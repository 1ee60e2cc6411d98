# Strings as keys and as results: qualified names of inherited members.
Decl extends(Class, Base) bound [/string, /string].
Decl field(Class, Member) bound [/string, /string].

has(Class, Member) :- field(Class, Member).
has(Class, Member) :- extends(Class, Base), has(Base, Member).
result(Class, fn:string:concat(Class, "::", Member)) :- has(Class, Member).
