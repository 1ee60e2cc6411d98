# What functions do with their arguments. Arguments count from 0.
#
# The rows come from the tables of this pack, from LLVM's attributes, and from users:
#
#     library.allocates("@pool_get", "return", "pool").
#     library.frees("@pool_put", 1, "pool").

Package library!

Decl described(Function)
  descr [doc("A function that does nothing with its arguments but what this pack says. Other functions may also do anything that their attributes allow."),
         example("call(_, Function), declaration(Function, _), !library.described(Function)"), open()]
  bound [/function].
described(Function) :- modelled(Function, _).

# Memory

Decl reads(Function, Index)
  descr [doc("A function may read what an argument points to."),
         example("library.reads(Function, Index)"), open()]
  bound [/function, /number].
reads(Function, Index) :- parameter(Function, Index, Word), :list:member(Word, ["in", "inout", "list"]).
reads(Function, From) :- copies(Function, _, From).

Decl writes(Function, Index)
  descr [doc("A function may write what an argument points to."),
         example("library.writes(Function, Index)"), open()]
  bound [/function, /number].
writes(Function, Index) :- parameter(Function, Index, Word), :list:member(Word, ["out", "inout", "list"]).
writes(Function, To) :- copies(Function, To, _), To != "return".
writes(Function, Index) :- allocates(Function, Index, _), Index != "return".

Decl writes_further(Function)
  descr [doc("A function without a format that may write through its variable arguments, as fcntl does. Any such function may read them."),
         example("library.writes_further(Function)"), open()]
  bound [/function].
writes_further(Function) :- effect(Function, "writes_further", _).

Decl length(Function, Index, Factors)
  descr [doc("A function touches at most so many bytes from an argument on: the product of the one or two arguments that Factors lists."),
         example("library.length(Function, Index, Factors)"), open()]
  bound [/function, /number, /list].
length(Function, Index, [Count]) :- effect(Function, "bytes", Arguments), two(Arguments, Index, Count).
length(Function, Index, [Count, Each]) :- effect(Function, "bytes", Arguments), three(Arguments, Index, Count, Each).

Decl whole(Function)
  descr [doc("A function that touches every byte of its lengths, as memcpy does and strncpy's source or read's buffer need not."),
         example("library.whole(Function)"), open()]
  bound [/function].
whole(Function) :- effect(Function, "whole", _).

Decl pads(Function, Index)
  descr [doc("A function writes every byte of the length of this one argument, as strncpy does."),
         example("library.pads(Function, Index)"), open()]
  bound [/function, /number].
pads(Function, Index) :- unary(Function, "pads", Index).

Decl inspects(Function)
  descr [doc("A function that only measures, compares or searches what its arguments point to, as strlen, memcmp and strchr do."),
         example("library.inspects(Function)"), open()]
  bound [/function].
inspects(Function) :- effect(Function, "inspects", _).

Decl copies(Function, To, From)
  descr [doc(`A function copies bytes from behind one argument to behind another, or behind its result if To is "return".`),
         example("library.copies(Function, To, From)"), open()]
  bound [/function, fn:Union(/number, /string), /number].
copies(Function, To, From) :- effect(Function, "copies", [Target, Source]), slot(Target, To), :string:to_number(Source, From).
copies(Function, "return", From) :- resizes(Function, From).
copies(Function, To, From) :- copies_string(Function, To, From).

Decl copies_string(Function, To, From)
  descr [doc("A function copies or appends a whole string of bytes, with its final zero, however long it is."),
         example("library.copies_string(Function, To, From)"), open()]
  bound [/function, /number, /number].
copies_string(Function, To, From) :- effect(Function, "copies_string", Arguments), two(Arguments, To, From).

Decl derives(Function, To, From)
  descr [doc(`A function parses or converts an argument, or what that points to. It puts the outcome behind another, or in its result if To is "return".`),
         example("library.derives(Function, To, From)"), open()]
  bound [/function, fn:Union(/number, /string), /number].
derives(Function, To, From) :- effect(Function, "derives", [Target, Source]), slot(Target, To), :string:to_number(Source, From).

Decl fills(Function, Index)
  descr [doc("A function sets the bytes behind an argument to one value: that of its argument 1 if it has three or more, and else 0."),
         example("library.fills(Function, Index)"), open()]
  bound [/function, /number].
fills(Function, Index) :- unary(Function, "fills", Index).

Decl loads(Function, Index)
  descr [doc("An intrinsic whose result is loaded from an argument, which may be a vector of pointers. A mask may leave lanes out."),
         example("library.loads(Function, Index)"), open()]
  bound [/function, /number].
loads(Function, Index) :- unary(Function, "loads", Index).

Decl stores(Function, Value, Index)
  descr [doc("An intrinsic that stores one argument through another, which may be a vector of pointers. A mask may leave lanes out."),
         example("library.stores(Function, Value, Index)"), open()]
  bound [/function, /number, /number].
stores(Function, Value, Index) :- effect(Function, "stores", Arguments), two(Arguments, Value, Index).

Decl follows(Function, Index)
  descr [doc("A function may also use, change or add pointers in the memory behind an argument, as writev and vprintf do."),
         example("library.follows(Function, Index)"), open()]
  bound [/function, /number].
follows(Function, Index) :- unary(Function, "follows", Index).
follows(Function, Index) :- parameter(Function, Index, "list").

Decl format(Function, Index, Kind)
  descr [doc("An argument is a format for those after it, or for a va_list. Kind is /print or /scan."),
         example("library.format(Function, Index, /print)"), open()]
  bound [/function, /number, /name].
format(Function, Index, /print) :- unary(Function, "prints", Index).
format(Function, Index, /scan) :- unary(Function, "scans", Index).

# Pointers

Decl keeps(Function, Index)
  descr [doc("A function may keep an argument after it returns, and later calls may use it or give it back."),
         example("library.keeps(Function, Index)"), open()]
  bound [/function, /number].
keeps(Function, Index) :- unary(Function, "keeps", Index).

Decl returns(Function, Index)
  descr [doc("A function always returns an argument."),
         example("library.returns(Function, Index)"), open()]
  bound [/function, /number].
returns(Function, Index) :- unary(Function, "returns", Index).

Decl returned(Call, Argument)
  descr [doc("A call always returns an argument, by a model or by the attribute returned."),
         example("library.returned(Call, Argument)")]
  bound [/inst, /value].
returned(Call, Argument) :- returns(Function, Index), call(Call, Function), call_arg(Call, Index, Argument).
returned(Call, Argument) :- attribute(Function, Index, "returned", _), call(Call, Function), call_arg(Call, Index, Argument).
returned(Call, Argument) :- attribute(Call, Index, "returned", _), call_arg(Call, Index, Argument).

Decl returns_into(Function, Index)
  descr [doc("A function returns null or a pointer into the object of an argument."),
         example("library.returns_into(Function, Index)"), open()]
  bound [/function, /number].
returns_into(Function, Index) :- unary(Function, "returns_into", Index).

Decl stores_into(Function, Out, Index)
  descr [doc("Through the argument Out, a function stores a pointer into the object of another, as strtol does."),
         example("library.stores_into(Function, Out, Index)"), open()]
  bound [/function, /number, /number].
stores_into(Function, Out, Index) :- effect(Function, "stores_into", Arguments), two(Arguments, Out, Index).

# Allocation

Decl allocates(Function, Slot, Family)
  descr [doc(`A function makes a new object. It returns the address if Slot is "return", and else stores it through that argument. Family, such as "malloc" or "new[]", tells what may free it.`),
         example(`library.allocates(Function, "return", Family)`), open()]
  bound [/function, fn:Union(/number, /string), /string].
allocates(Function, Slot, Family) :- effect(Function, "allocates", [Text, Family]), slot(Text, Slot).

Decl handle(Family)
  descr [doc("A family whose objects the library fills and keeps track of, such as the FILE of fopen. Those of other families are plain memory."),
         example("library.allocates(Function, _, Family), library.handle(Family)"), open()]
  bound [/string].
handle(Family) :- :list:member(Family, ["fopen", "popen", "opendir", "getaddrinfo", "iconv_open"]).

Decl allocation_size(Function, Factors)
  descr [doc("The one or two arguments whose product is the size of what a function allocates or returns."),
         example("library.allocation_size(Function, Factors)"), open()]
  bound [/function, /list].
allocation_size(Function, [Bytes]) :- unary(Function, "size", Bytes).
allocation_size(Function, [Count, Each]) :- effect(Function, "size", Arguments), two(Arguments, Count, Each).

Decl zeroes(Function)
  descr [doc("An allocator whose new memory is all zero."),
         example("library.zeroes(Function)"), open()]
  bound [/function].
zeroes(Function) :- effect(Function, "zeroes", _).

Decl frees(Function, Index, Family)
  descr [doc("A function frees the object of an argument, unless that is null."),
         example("library.frees(Function, Index, Family)"), open()]
  bound [/function, /number, /string].
frees(Function, Index, Family) :- effect(Function, "frees", [Text, Family]), :string:to_number(Text, Index).

Decl resizes(Function, Index)
  descr [doc("An allocator that moves the object of an argument to its result, and frees it only if it succeeds."),
         example("library.resizes(Function, Index)"), open()]
  bound [/function, /number].
resizes(Function, Index) :- unary(Function, "resizes", Index).

# Control

Decl never_returns(Function)
  descr [doc("A function that does not return, though it may throw or jump."),
         example("library.never_returns(Function)"), open()]
  bound [/function].
never_returns(Function) :- effect(Function, "never_returns", _).
