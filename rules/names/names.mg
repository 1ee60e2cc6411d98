# What to call a function or a variable in a message, in the words of the source.

Package names [private_by_default()]!

Decl symbol(Global, Name)
  descr [doc("The name of a global, demangled."),
         example("function(Function, _), names.symbol(Function, Name)"),
         deferred(), mode("+", "-")]
  bound [/global, /string].
symbol(Global, Name) :- global(Global, _, Mangled), Name = fn:demangle(Mangled).

Decl stem(Name, Stem)
  descr [doc("A demangled name without its parameters. One that has none has no row."),
         example(`names.stem("os::lock(int)", Stem)`),
         deferred(), mode("+", "-")]
  bound [/string, /string].
stem(Name, Stem) :- :string:captures(Name, "^(.*)[(](?:[^()]|[(](?:[^()]|[(][^()]*[)])*[)])*[)][ a-z&]*$", [Stem]).

Decl local(Storage, Name)
  descr [doc("The source variable that a stack slot or a parameter holds, or else its name in the IR."),
         example(`inst(Slot, _, "alloca"), names.local(Slot, Name)`),
         deferred(), mode("+", "-")]
  bound [/value, /string].
local(Storage, Name) :- variable(Storage, Name).
local(Storage, fn:string:concat("%", Name)) :- entity_name(Storage, Name), !variable(Storage, _).

variable(Storage, Name) :-
  describes(Record, Storage), dbg_variable(Record, Variable), md_string(Variable, "name", Any)
  |> do fn:group_by(Storage), let Name = fn:min(Any).

Decl declared_at(Storage, Place)
  descr [doc("The debug record, or else the variable, whose source position is that of a stack slot or a parameter. A finding at the storage is shown there."),
         example("names.declared_at(Slot, Place), source_position(Place, File, Line, _)")]
  bound [/value, /entity].
declared_at(Storage, Record) :- located(Any, Storage) |> do fn:group_by(Storage), let Record = fn:min(Any).
declared_at(Storage, Variable) :-
  describes(Record, Storage), !located(_, Storage), dbg_variable(Record, Any) |> do fn:group_by(Storage), let Variable = fn:min(Any).

located(Record, Storage) :- describes(Record, Storage), dbg_location(Record, Location), di_location(Location, Line, _, _), Line > 0.

describes(Record, Storage) :- storage.piece(Record, Storage, Form, _, _), :list:member(Form, [/address, /indirect]).

Decl microsoft(Symbol, Name)
  descr [doc("The qualified name in a symbol of Microsoft's C++ ABI, for operator new and delete and for a function that is no template."),
         example(`names.microsoft("?lock@os@@YAXH@Z", Name)`),
         deferred(), mode("+", "-")]
  bound [/string, /string].
microsoft(Symbol, fn:string:replace(fn:string:concat(Fourth, Third, Second, Name), "@", "::", -1)) :-
  :string:starts_with(Symbol, "?"), :string:captures(Symbol, "^[?](\\w+)@(\\w+@)?(\\w+@)?(\\w+@)?@", [Name, Second, Third, Fourth]).
microsoft(Symbol, Name) :-
  :string:starts_with(Symbol, "??"), :string:captures(Symbol, "^[?][?](2|3|_U|_V)@", [Code]),
  :match_entry(["2": "operator new", "3": "operator delete", "_U": "operator new[]", "_V": "operator delete[]"], Code, Name).
