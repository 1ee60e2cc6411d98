# The members of std::string that GNU's C++ library keeps out of line. A string is a pointer to its text, a length,
# and room for a short text. A longer one is on the heap, named after the call that may have made it.

Package alloc!

Decl short_text(Bytes) descr [constant(16)].

member_of_string(Function, Member) :-
  declaration(Function, Symbol), :string:captures(Symbol, "^_ZNK?St7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE[0-9]*(.*)$", [Member]), !replaces_new().

# The library would get its memory from the program.
replaces_new() :- function(_, Name), :string:matches(Name, "^_Z(nw|dl)"), !:string:matches(Name, "^_Z(nw.Pv|dlPvS_)$").

string_members(/inspect, "^(D[12]|size|length|capacity|max_size|empty|compare|r?find\\w*|_M_(is_local|check\\w*|limit|disjunct|dispose|destroy)|_S_compare|get_allocator)E").
string_members(/expose, "^((c_str|data|_M_data|_M_local_data|front|back|c?begin|c?end)Ev|(ix|at)E.)$").
string_members(/edit, "^(C[12]|aS|pL|append|assign|insert|replace|erase|push_back|pop_back|clear|resize|reserve|shrink_to_fit|swap|substr)E").
string_members(/edit, "^_M_(append|assign|replace|replace_aux|replace_cold|mutate|erase|construct|construct_aux_2)E").
string_members(/count, "^_M_(length|set_length|capacity)E").
string_members(/adopt, "^(_M_dataEPc|_Alloc_hiderC[12]E)").
string_members(/create, "^_M_createE").
string_members(/allocator, "^_M_get_allocatorE").
string_members(/copy, "^_S_(copy|move|copy_chars)E").

string_function(Function, Role) :- member_of_string(Function, Member), string_members(Role, Pattern), :string:matches(Member, Pattern).

harmless(Function) :- string_function(Function, /inspect).
allocator(Function) :- string_function(Function, /create).

string_call(Call, Role) :- string_function(Function, Role), !calls.address_taken(Function), direct(Call, Function).

understood(Call) :- string_call(Call, _).

Decl is_member(Call, Pattern) descr [deferred(), mode("+", "+")].
is_member(Call, Pattern) :- direct(Call, Function), member_of_string(Function, Member), :string:matches(Member, Pattern).

# Which arguments are strings, and which of them change. S4_ spells the string's own type, and a move or a swap changes both.

given_string(Call, String) :- string_call(Call, Role), :list:member(Role, [/expose, /count]), passes(Call, 0, String).
given_string(Call, String) :- string_call(Call, /edit), is_member(Call, "^substr|(RK?|O)S4_"), passes(Call, _, String), pointer.is_pointer(String).
given_string(Call, String) :- edited(Call, String).

trades(Call) :- string_call(Call, /edit), is_member(Call, "^swap|EOS4_").

edits(Call, 0) :- string_call(Call, /edit).
edits(Call, 1) :- trades(Call).

edited(Call, String) :- edits(Call, Index), passes(Call, Index, String).

# Where the text is.

fetches([/text_of, Call, String], String, [0, 0, 0], Word) :- given_string(Call, String), word(Word).
moves(String, [/room, Call, String], fn:strided:multiples(Word, 2, 2)) :- given_string(Call, String), word(Word).

out_allocator(Function, Index) :- edits(Call, Index), direct(Call, Function).
puts([/room, Call, String], String, [0, 0, 0], Word) :- edited(Call, String), word(Word).
puts([/text_of, Call, Other], String, [0, 0, 0], Word) :- trades(Call), edited(Call, String), edited(Call, Other), Other != String, word(Word).
puts(Text, String, [0, 0, 0], Word) :- string_call(Call, /adopt), passes(Call, 0, String), passes(Call, 1, Text), word(Word).

overwritten(Pointer) :- edited(Call, String), :list:member(Pointer, [String, [/text_of, Call, String]]).
overwritten(Pointer) :- string_call(Call, /count), passes(Call, 0, String), :list:member(Pointer, [String, [/text_of, Call, String]]).
overwritten(Pointer) :- :list:member([Role, Index], [[/adopt, 0], [/copy, 0], [/create, 1]]), string_call(Call, Role), passes(Call, Index, Pointer).

# Results.

returns_text(Call, fn:if(fn:is_member(Call, "data|c_str|front|begin"), [0, 0, 0], fn:onward())) :- string_call(Call, /expose), !is_member(Call, "local").
returns_text(Call, fn:onward()) :- string_call(Call, /edit), is_member(Call, "^(insert|erase)EN9__gnu_cxx17__normal_iterator").

moves([/text_of, Call, String], Call, Shift) :- returns_text(Call, Shift), passes(Call, 0, String).
copy([/room, Call, String], Call) :- string_call(Call, /expose), !returns_text(Call, _), passes(Call, 0, String).
copy(String, Call) :- string_call(Call, /edit), !returns_text(Call, _), passes(Call, 0, String).
copy(String, Call) :- string_call(Call, /allocator), passes(Call, 0, String).

# The characters may be the bytes of an address. An edit invalidates all pointers into the text, so whoever reads
# them afterwards finds the room or the call's own memory among the places where the text may be.

source_text(Call, [/text_of, Call, String]) :- string_call(Call, /edit), given_string(Call, String).
source_text(Call, Text) :- string_call(Call, /edit), passes(Call, _, Text), value_type(Text, Type), !type_kind(Type, "integer"), !given_string(Call, Text).

fetches([/bytes, Call, Text], Text, fn:onward(), 1) :- source_text(Call, Text).
copy([/bytes, Call, Text], [/characters, Call]) :- source_text(Call, Text).
copy(Character, [/characters, Call]) :- string_call(Call, /edit), passes(Call, _, Character), value_type(Character, Type), type_bits(Type, 8).
puts([/characters, Call], [/room, Call, String], [0, 0, 0], fn:short_text()) :- edited(Call, String).
puts([/characters, Call], [/new, Call], fn:onward(), 1) :- edited(Call, _).

block_copy(Call, Target, Source, fn:endless()) :- string_call(Call, /copy), passes(Call, 0, Target), passes(Call, 1, Source).
