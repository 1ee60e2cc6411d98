# The small functions that the headers of GNU's C++ library call.

Package alloc!

# Those that throw copy their message. The rest only read their arguments, or have none that matter.
harmless(Function) :-
  declaration(Function, Symbol),
  :string:matches(Symbol, "^_Z(St[0-9]+__throw_|NSaIcE[CD][12]E|NSt8ios_base4Init[CD][12]E|St11_Hash_bytes|NSt6chrono3_V2[0-9]+\\w+_clock3nowE)").

helper_call(Call, Role) :- helper(Role, Pattern), declaration(Function, Symbol), :string:matches(Symbol, Pattern), direct(Call, Function).

helper(/rehash, "^_ZNKSt8__detail20_Prime_rehash_policy").
helper(/exception, "^_ZNSt[0-9]+((runtime|logic|length|domain|range|overflow|underflow)_error|invalid_argument|out_of_range)C[12]E(PKc|RKNSt7__cxx11)").

understood(Call) :- helper_call(Call, _).
overwritten(Policy) :- helper_call(Call, /rehash), passes(Call, 0, Policy).

# An exception copies its message too, but is itself the library's to fill in.
leak(Exception, Call) :- helper_call(Call, /exception), passes(Call, 0, Exception).
