# What to call a function or a variable in a message, in the words of the source.

Package names!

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
stem(Name, Stem) :- :string:captures(Name, "^(.*)[(](?:[^()]|[(](?:[^()]|[(][^()]*[)])*[)])*[)][ a-z&]*$", Parts), :list:member(Stem, Parts).

Decl local(Storage, Name)
  descr [doc("The source variable that a stack slot or a parameter holds, or else its name in the IR."),
         example(`inst(Slot, _, "alloca"), names.local(Slot, Name)`),
         deferred(), mode("+", "-")]
  bound [/value, /string].
local(Storage, Name) :- variable(Storage, Name).
local(Storage, fn:string:concat("%", Name)) :- entity_name(Storage, Name), !variable(Storage, _).

Decl variable(Storage, Name) descr [private()] bound [/value, /string].
variable(Storage, Name) :-
  holds(Storage, Variable), md_string(Variable, "name", Any) |> do fn:group_by(Storage), let Name = fn:min(Any).

Decl holds(Storage, Variable) descr [private()] bound [/value, /metadata].
holds(Storage, Variable) :- dbg_record(Record, _, "declare"), dbg_operand(Record, 0, Storage), dbg_variable(Record, Variable).
holds(Storage, Variable) :- dbg_address(Record, Storage), dbg_variable(Record, Variable).
