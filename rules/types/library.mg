# Functions and intrinsics whose bodies are not at hand. Their floating-point arguments and results
# are what the IR says.

Package types!

Decl library(Name, Signature)
  descr [doc(`The types of a function's result and arguments, one letter each. "i" is an Integer, "p" a Pointer and "." unknown. "h", "f", "d", "n", "l" and "q" point to one half, float, double, int, 8-byte integer or pointer, and in upper case to an array of them. "s" points to a string.`),
         example(`types.library("frexp", Signature)`), open()]
  bound [/string, /string].
library(Name, Signature) :- standard(Name, Signature), callee_name(_, Name).

# A program may use a standard name for a function of its own: a static one, or one with fewer parameters.
namesake(Function) :- function(Function, Name), standard(Name, _), property(Function, "linkage", "internal").
namesake(Function) :- function(Function, Name), standard(Name, Signature), Last = fn:minus(fn:string:len(Signature), 2), Last >= 0, !param(_, Function, Last).

mentioned(Name) :- global(_, "function", Name).
mentioned(Name) :- intrinsic_name(_, Name).

standard(Name, Signature) :- mentioned(Name), :match_entry([
  "frexp": "..n", "frexpf": "..n", "frexpl": "..n", "modf": "..d", "modff": "..f", "remquo": "...n", "remquof": "...n", "remquol": "...n",
  "sincos": "..dd", "sincosf": "..ff", "lgamma_r": "..n", "lgammaf_r": "..n", "lgammal_r": "..n", "nan": ".s", "nanf": ".s",
  "__nv_frexp": "..n", "__nv_frexpf": "..n", "__nv_modf": "..d", "__nv_modff": "..f", "__nv_sincos": "..dd", "__nv_sincosf": "..ff",
  "strlen": "is", "strnlen": "isi", "strcmp": "iss", "strncmp": "issi", "strcpy": "sss", "strncpy": "sssi", "strcat": "sss", "strchr": "ssi",
  "strrchr": "ssi", "strstr": "sss", "strdup": "ss", "getenv": "ss", "puts": "is", "printf": "is", "fprintf": "ips", "sprintf": "iss", "snprintf": "isis",
  "atoi": "is", "atol": "is", "atof": ".s", "strtod": ".sq", "strtof": ".sq", "strtol": "isqi", "strtoul": "isqi",
  "memcmp": "ippi", "bcmp": "ippi", "memchr": "ppii", "fread": "ipiip", "fwrite": "ipiip", "read": "iipi", "write": "iipi", "fopen": "pss",
  "malloc": "pi", "calloc": "pii", "realloc": "ppi", "aligned_alloc": "pii", "memalign": "pii", "posix_memalign": "iqii", "free": ".p", "mmap": "p.iiiii", "munmap": "ipi",
  "malloc_usable_size": "ip", "__errno_location": "n", "__cxa_guard_acquire": "ip", "__cxa_allocate_exception": "pi", "__dynamic_cast": "ppppi",
  "cudaMalloc": "iqi", "cudaMallocHost": "iqi", "cudaMallocManaged": "iqii", "cudaMallocAsync": "iqi", "cudaFree": "ip", "cuMemAlloc": "iqi", "cuMemAlloc_v2": "iqi",
  "MPI_Init": "inq", "MPI_Comm_rank": "i.n", "MPI_Comm_size": "i.n", "MPI_Send": "ipi.ii", "MPI_Ssend": "ipi.ii", "MPI_Recv": "ipi.ii", "MPI_Isend": "ipi.ii.p",
  "MPI_Irecv": "ipi.ii.p", "MPI_Wait": "ip", "MPI_Waitall": "iip", "MPI_Bcast": "ipi.i", "MPI_Reduce": "i.pi..i", "MPI_Allreduce": "i.pi", "MPI_Barrier": "i",
  "MPI_Gather": "ipi.pi.i", "MPI_Scatter": "ipi.pi.i", "MPI_Allgather": "ipi.pi",
  "__kmpc_global_thread_num": "ip", "__kmpc_for_static_init_4": ".piinnnnii", "__kmpc_for_static_init_4u": ".piinnnnii",
  "__kmpc_for_static_init_8": ".piinlllii", "__kmpc_for_static_init_8u": ".piinlllii", "__kmpc_dispatch_next_4": "ipinnnn", "__kmpc_dispatch_next_8": "ipinlll",
  "__kmpc_for_static_fini": ".pi", "__kmpc_barrier": ".pi", "__kmpc_fork_call": ".pip",
  "jl_alloc_array_1d": "ppi", "ijl_alloc_array_1d": "ppi", "jl_alloc_array_2d": "ppii", "ijl_alloc_array_2d": "ppii", "jl_array_copy": "pp", "ijl_array_copy": "pp",
  "julia.gc_alloc_obj": "ppip", "jl_gc_alloc_typed": "ppip", "ijl_gc_alloc_typed": "ppip", "julia.get_pgcstack": "p",
  "llvm.stacksave": "p", "llvm.intel.subscript": "piiipi", "llvm.threadlocal.address": "pp"], Name, Signature).
library(Name, "pi") :- matching("^(_Zn[wa][mj]|__rust_alloc|_R.*___rust_alloc)", Name).
library(Name, ".p") :- matching("^(_Zd[la]Pv|__rust_dealloc$|_R.*___rust_dealloc$)", Name).
library(Name, "...i") :- copies_memory(Name).
library(Name, "...i") :- fills(Name).
library(Name, Signature) :- blas(Name, Signature).

Decl matching(Pattern, Name) descr [deferred(), mode("+", "-")].
matching(Pattern, Name) :- callee_name(_, Name), :string:matches(Name, Pattern).

copies_memory(Name) :-
  :list:member(Name, ["llvm.memcpy", "llvm.memcpy.inline", "llvm.memmove", "memcpy", "memmove", "__memcpy_chk", "__memmove_chk", "cudaMemcpy"]).

fills(Name) :- :list:member(Name, ["llvm.memset", "llvm.memset.inline", "memset", "__memset_chk"]).

# These write bytes of their own through a pointer.
fills_buffer(Name) :- matching("^(f?read|strn?cpy|strcat|sn?printf|P?MPI_.*|llvm\\.(masked\\.(scatter|compressstore)|va_(start|copy)))$", Name).

mathematical(Callee) :-
  declaration(Callee, Name),
  :string:matches(Name, "^(__nv_)?(a?(sin|cos|tan)h?|atan2|exp(2|10|m1)?|log(2|10|1p|b)?|pow|sqrt|cbrt|hypot|erfc?|[lt]gamma|fabs|fmod|remainder|floor|ceil|trunc|round|rint|nearbyint|fmin|fmax|fdim|fma|copysign|nextafter|[jy][01])[fl]?$").

transfer(Call, Destination, Source, Length) :-
  copies_memory(Name), named_call(Call, Name), argument(Call, 0, Destination), argument(Call, 1, Source),
  argument(Call, 2, Length).

# The old block may be shorter than the new, so only their elements are known to match.
leads(Source, Start, Target, At) :-
  reallocates(Call, Old), :list:member(Pair, [[Call, Old], [Old, Call]]), place(fn:list:get(Pair, 0), Source, Start, _),
  place(fn:list:get(Pair, 1), Target, At, _).
move(Source, Target, fn:carrying(Start, Bytes, At), /guess) :-
  reallocates(Call, Old), extent(Call, Bytes), :list:member(Pair, [[Call, Old], [Old, Call]]),
  place(fn:list:get(Pair, 0), Source, Start, _), place(fn:list:get(Pair, 1), Target, At, _).

reallocates(Call, Old) :-
  matching("^(realloc|__rust_realloc|_R.*___rust_realloc)$", Name), named_call(Call, Name), argument(Call, 0, Old).

allocator(Name, 0) :- matching("^(malloc$|_Zn[wa][mj]|__rust_alloc|_R.*___rust_alloc)", Name).
allocator(Name, 1) :-
  :list:member(Name, ["realloc", "aligned_alloc", "memalign", "julia.gc_alloc_obj", "jl_gc_alloc_typed", "ijl_gc_alloc_typed"]).

# The result is the argument at Index.
passes_on(Name, 0) :- :list:member(Name, [
  "memcpy", "memmove", "memset", "llvm.expect", "llvm.expect.with.probability", "llvm.ssa.copy", "llvm.launder.invariant.group", "llvm.strip.invariant.group",
  "llvm.threadlocal.address", "llvm.ptr.annotation", "julia.pointer_from_objref"]).
passes_on("julia.gc_loaded", 1).

# Intel Fortran's subscript is base + (index - lower) * stride.
subscript(Call, Base, Stride, Lower, Index) :-
  named_call(Call, "llvm.intel.subscript"), argument(Call, 1, Lower), argument(Call, 2, Step), fixed(Step, Stride), Stride > 0,
  argument(Call, 3, Base), argument(Call, 4, Index).

shifted(Call, Base, Bytes) :-
  subscript(Call, Base, Stride, Lower, Index), fixed(Lower, First), fixed(Index, Number),
  Bytes = fn:mult(fn:minus(Number, First), Stride), modest(Bytes).
strides([Call], Region, Delta, Stride) :-
  subscript(Call, Base, Stride, _, _), !shifted(Call, _, _), place(Base, Region, Delta, _).

# BLAS, from the arguments of the Fortran routine: "c" is a flag, "i" a count, "a" a scalar and
# "v" an array. CBLAS passes all but arrays by value, and a layout before any matrix routine's.

routine(Name, fn:list:get(Parts, 0), fn:list:get(Parts, 1), Arguments) :-
  declaration(_, Name), :string:captures(Name, "^(cblas_|)([sd])([a-z0-9]+?)(_|_?64_|)$", Parts), fn:string:concat(fn:list:get(Parts, 0), fn:list:get(Parts, 3)) != "", :match_entry([
  "dot": "ivivi", "axpy": "iavivi", "scal": "iavi", "copy": "ivivi", "swap": "ivivi", "nrm2": "ivi", "asum": "ivi",
  "gemv": "Lciiaviviavi", "ger": "Liiavivivi", "symv": "Lciaviviavi", "spmv": "Lciavviavi", "trmv": "Lcccivivi", "trsv": "Lcccivivi",
  "gemm": "Lcciiiaviviavi", "symm": "Lcciiaviviavi", "syrk": "Lcciiaviavi", "trmm": "Lcccciiavivi", "trsm": "Lcccciiavivi"], fn:list:get(Parts, 2), Arguments).

blas(Name, fn:string:concat(".", fn:string:join(fn:list:seconds(Letters), ""))) :- blas_letters(Name, Letters).

blas_letters(Name, Items) :-
  routine(Name, Library, Precision, Arguments), :list:at(fn:string:split(Arguments, ""), Index, Letter),
  blas_letter(Library, Precision, Letter, Spelled), Item = fn:pair(Index, Spelled)
  |> do fn:group_by(Name), let Items = fn:collect(Item).

blas_letter(Library, Precision, "v", Array) :-
  :list:member(Library, ["", "cblas_"]), :list:member(Precision, ["s", "d"]),
  :match_entry(["s": "F", "d": "D"], Precision, Array).
blas_letter("", Precision, "a", Scalar) :-
  :list:member(Precision, ["s", "d"]), :match_entry(["s": "f", "d": "d"], Precision, Scalar).
blas_letter("", Precision, Letter, Spelled) :-
  :list:member(Precision, ["s", "d"]), :list:member(Letter, ["c", "i"]), :match_entry(["c": "p", "i": "n"], Letter, Spelled).
blas_letter("cblas_", Precision, Letter, Spelled) :-
  :list:member(Precision, ["s", "d"]), :list:member(Letter, ["L", "c", "i", "a"]),
  :match_entry(["L": "i", "c": "i", "i": "i", "a": "."], Letter, Spelled).

# Reading signatures. Position -1 is the result.

letter(Name, fn:minus(Index, 1), Letter) :-
  library(Name, Signature), callee_name(_, Name), :list:at(fn:string:split(Signature, ""), Index, Letter), Letter != ".".

lettered(Call, Call, Letter) :- letter(Name, -1, Letter), named_call(Call, Name).
lettered(Call, Value, Letter) :- letter(Name, Index, Letter), named_call(Call, Name), argument(Call, Index, Value).

needs(Call, Value, "Integer") :- lettered(Call, Value, "i"), integral(Value, _).
needs(Call, Value, "Pointer") :- lettered(Call, Value, Letter), Letter != "i", wide_enough(Value, _).

letter_target("h", "H", 2, "Float@half").
letter_target("f", "F", 4, "Float@float").
letter_target("d", "D", 8, "Float@double").
letter_target("n", "N", Size, "Integer") :- int_size(Size).
letter_target("l", "L", 8, "Integer").
letter_target("q", "Q", Word, "Pointer") :- word(Word).

behind(Value, [0, Size, /scalar, Type], Grade, Call) :-
  lettered(Call, Value, Letter), letter_target(Letter, _, Size, Type), guard(Call, Value, Grade).
suggests(Value, [0, Size, /scalar, Type]) :- lettered(_, Value, Letter), letter_target(_, Letter, Size, Type).
behind(Value, [0, 1, /scalar, "Integer"], /guess, Call) :- lettered(Call, Value, "s").

# MPI names the type of a buffer by a handle: Open MPI's is a global, and MPICH's a number.
suggests(Buffer, [0, Size, /scalar, Type]) :-
  matching("^P?MPI_", Name), named_call(Call, Name), argument(Call, Index, Handle), mpi_type(Handle, Size, Type),
  argument(Call, Position, Buffer), pointer(Buffer, _), Position < fn:minus(Index, 1), Position >= fn:minus(Index, 3),
  !literal(Buffer), !mpi_type(Buffer, _, _), !mpi_counts(Call, Buffer).
suggests(Counts, [0, Size, /scalar, "Integer"]) :- mpi_counts(_, Counts), int_size(Size).

# In MPI_Gatherv and its kin, arrays of counts and displacements stand between a buffer and its handle.
mpi_counts(Call, Counts) :-
  matching("^P?MPI_.*v$", Name), named_call(Call, Name), argument(Call, Index, Handle), mpi_type(Handle, _, _),
  argument(Call, fn:minus(Index, 1), Displacements), pointer(Displacements, _),
  :range(fn:minus(Index, 2), Index, Position), argument(Call, Position, Counts), !literal(Counts).

mpi_type(Handle, 8, "Float@double") :- int_value(Handle, 1275070475).
mpi_type(Handle, 4, "Float@float") :- int_value(Handle, 1275069450).
mpi_type(Handle, 8, "Float@double") :- global(Global, _, "ompi_mpi_double"), place(Handle, _, 0, Global).
mpi_type(Handle, 4, "Float@float") :- global(Global, _, "ompi_mpi_float"), place(Handle, _, 0, Global).

# Functions all of whose integers are numbers.

numeric(Call) :- named_call(Call, Name), numeric_name(Name).
numeric(Call) :-
  call_target(Call, Assembly), property(Assembly, "asm", Text), :string:matches(Text, "cpuid|rdtsc"), home(Call, _).

numeric_name(Name) :-
  matching("^(llvm\\.(nvvm\\.read\\.ptx\\.sreg|amdgcn\\.work(item|group)\\.id|r600\\.read|vscale$|abs$|powi$|ldexp$|l?lr(ound|int)$|fpto[su]i\\.sat$|objectsize$|eh\\.typeid|readcyclecounter|[su]cmp$|x86\\.rdtsc)|omp_get_|(__nv_)?(l?labs|abs|ldexp[fl]?|scalbl?n[fl]?|ilogb[fl]?|l?lr(ound|int)[fl]?|[jy]nf?|__powi[sd]f2|rand|random|rand_r|srand|time|clock|putchar|getchar|exit)$)", Name).

needs(Call, Call, "Integer") :- numeric(Call), size(Call, _), !with_floats(Call), !pointer(Call, _).
needs(Call, Value, "Integer") :- numeric(Call), argument(Call, _, Value), integral(Value, _).
assume(Call, "Integer", /proven) :- matching("^llvm\\.(ctpop|ctlz|cttz)$", Name), named_call(Call, Name).

# An operation with an overflow flag, or one that saturates, rotates or reduces, on numbers gives a number.
on_numbers(Call) :-
  matching("^llvm\\.([su](add|sub|mul)\\.(with\\.overflow|sat)|fsh[lr]|bswap|bitreverse|vector\\.reduce\\.[^f].*)$", Name),
  named_call(Call, Name).

imply(Left, "Integer", Right, "Integer", Call, "Integer", /proven) :-
  on_numbers(Call), argument(Call, 0, Left), argument(Call, 1, Right), !literal(Left), !literal(Right).
implies(Operand, "Integer", Call, "Integer", /proven) :-
  on_numbers(Call), argument(Call, Index, Operand), Index < 2, !variable_argument(Call, fn:minus(1, Index)).
implies(Operand, "Pointer", Call, "Pointer", /guess) :-
  on_numbers(Call), argument(Call, _, Operand), matching("add", Name), named_call(Call, Name).

variable_argument(Call, Index) :- on_numbers(Call), argument(Call, Index, Value), !literal(Value).

# A tensor core's matrices are arrays of the type in the intrinsic's name.
suggests(Matrix, [0, Size, /scalar, Type]) :-
  call(Call, Callee), declaration(Callee, Name), :string:starts_with(Name, "llvm.nvvm.wmma."),
  :string:captures(Name, "\\.(?:load|store)\\..*\\.(b?f16|f32|f64)(?:\\.|$)", Parts),
  :match_entry(["f16": "Float@half", "bf16": "Float@bf16", "f32": "Float@float", "f64": "Float@double"], fn:list:get(Parts, 0), Type),
  type_width(Type, Size), argument(Call, 0, Matrix).
needs(Call, Stride, "Integer") :-
  matching("^llvm\\.nvvm\\.wmma\\..*\\.(load|store)\\..*\\.stride", Name), named_call(Call, Name), argument(Call, _, Stride),
  integral(Stride, 4).
