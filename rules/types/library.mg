# Functions whose bodies are not at hand. Pack library says what they do with memory, and which C
# library functions these are. This file adds the types that their pointers point to.

Package types!

Decl library(Name, Signature)
  descr [doc(`The types of a function's result and arguments, one letter each. "i" is an Integer, "p" a Pointer and "." unknown. "h", "f", "d", "n", "l" and "q" point to one half, float, double, int, 8-byte integer or pointer, and in upper case to an array of them. "s" points to a string.`),
         example(`types.library("frexp", Signature)`), open()]
  bound [/string, /string].
library(Name, Signature) :- standard(Name, Signature), callee_name(_, Name).
library(Name, Signature) :- blas(Name, Signature).

standard(Name, Signature) :- :list:member(Row, fn:string:split(`
..n frexp frexpf frexpl lgamma_r lgammaf_r lgammal_r __nv_frexp __nv_frexpf, ...n remquo remquof remquol
..d modf __nv_modf, ..f modff __nv_modff, ..dd sincos __nv_sincos, ..ff sincosf __nv_sincosf, n __errno_location
.s nan nanf atof atoi atol strlen strnlen puts printf, .ss strcmp strncmp sprintf, ..s fprintf, .s.s snprintf
ss strchr strrchr strdup getenv, sss strcpy strncpy strcat strstr, pss fopen, .sq strtod strtof strtol strtoul, .q posix_memalign
. abs labs llabs rand rand_r random srand time clock getchar putchar read write fread fwrite malloc_usable_size
. __cxa_guard_acquire __dynamic_cast munmap, p.iiiii mmap, p llvm.stacksave, pp llvm.threadlocal.address, piiipi llvm.intel.subscript
iqi cudaMalloc cudaMallocHost cudaMallocAsync cuMemAlloc cuMemAlloc_v2, iqii cudaMallocManaged, ip cudaFree, ...i cudaMemcpy
inq MPI_Init, i.n MPI_Comm_rank MPI_Comm_size, i MPI_Barrier, ip MPI_Wait, iip MPI_Waitall, ipi.i MPI_Bcast
ipi.ii MPI_Send MPI_Ssend MPI_Recv, ipi.ii.p MPI_Isend MPI_Irecv, i.pi..i MPI_Reduce, i.pi MPI_Allreduce
ipi.pi.i MPI_Gather MPI_Scatter, ipi.pi MPI_Allgather
ip __kmpc_global_thread_num, .pi __kmpc_for_static_fini __kmpc_barrier, .pip __kmpc_fork_call
.piinnnnii __kmpc_for_static_init_4 __kmpc_for_static_init_4u, ipinnnn __kmpc_dispatch_next_4
.piinlllii __kmpc_for_static_init_8 __kmpc_for_static_init_8u, ipinlll __kmpc_dispatch_next_8
ppi jl_alloc_array_1d ijl_alloc_array_1d, ppii jl_alloc_array_2d ijl_alloc_array_2d, pp jl_array_copy ijl_array_copy
ppip julia.gc_alloc_obj jl_gc_alloc_typed ijl_gc_alloc_typed, p julia.get_pgcstack`, "\n")),
  :list:member(Group, fn:string:split(Row, ", ")), :match_cons(fn:string:split(Group, " "), Signature, Names), :list:member(Name, Names).

# BLAS, with the arguments of the Fortran routine and those of CBLAS. "x" stands for "f" or "d".
routine(Name, Fortran, C) :- :list:member([Names, Fortran, C], [
  ["dot copy swap", ".nXnXn", ".iXiXi"], ["axpy", ".nxXnXn", ".i.XiXi"], ["scal", ".nxXn", ".i.Xi"], ["nrm2 asum", ".nXn", ".iXi"],
  ["gemv", ".pnnxXnXnxXn", ".iiii.XiXi.Xi"], ["symv", ".pnxXnXnxXn", ".iii.XiXi.Xi"], ["spmv", ".pnxXXnxXn", ".iii.XXi.Xi"],
  ["ger", ".nnxXnXnXn", ".iii.XiXiXi"], ["trmv trsv", ".pppnXnXn", ".iiiiiXiXi"], ["trmm trsm", ".ppppnnxXnXn", ".iiiiiii.XiXi"],
  ["gemm", ".ppnnnxXnXnxXn", ".iiiiii.XiXi.Xi"], ["symm", ".ppnnxXnXnxXn", ".iiiii.XiXi.Xi"], ["syrk", ".ppnnxXnxXn", ".iiiii.Xi.Xi"]]),
  :list:member(Name, fn:string:split(Names, " ")).

blas(Name, fn:string:replace(fn:string:replace(fn:if(fn:eq(Prefix, ""), Fortran, C), "x", One, -1), "X", Many, -1)) :-
  declaration(_, Name), :string:captures(Name, "^(cblas_|)([sd])([a-z0-9]+?)(_|_?64_|)$", [Prefix, Precision, Routine, Suffix]),
  [Prefix, Suffix] != ["", ""], routine(Routine, Fortran, C), :list:member([Precision, One, Many], [["s", "f", "F"], ["d", "d", "D"]]).

# Reading signatures. Position -1 is the result.

signature(Function, Signature) :- library(Name, Signature), callee_name(Function, Name).
signature(Function, Signature) :- library(Name, Signature), function(Function, Name), !standard(Name, Signature).

letter(Function, fn:minus(Index, 1), Letter) :- signature(Function, Signature), :list:at(fn:string:split(Signature, ""), Index, Letter), Letter != ".".

lettered(Call, Call, Letter) :- letter(Function, -1, Letter), call(Call, Function), size(Call, _).
lettered(Call, Value, Letter) :- letter(Function, Index, Letter), call(Call, Function), argument(Call, Index, Value).

needs(Call, Value, "Integer") :- lettered(Call, Value, "i"), integral(Value, _).
needs(Call, Value, "Pointer") :- lettered(Call, Value, Letter), Letter != "i", Letter != "s", wide_enough(Value, _).

letter_target(One, Many, [0, fn:type_width(Type), /scalar, Type]) :-
  :list:member([One, Many, Type], [["h", "H", "Float@half"], ["f", "F", "Float@float"], ["d", "D", "Float@double"], ["q", "Q", "Pointer"]]).
letter_target("n", "N", [0, fn:int_size(), /scalar, "Integer"]).
letter_target("l", "L", [0, 8, /scalar, "Integer"]).

behind(Value, Fact, Grade, Call) :- lettered(Call, Value, Letter), letter_target(Letter, _, Fact), guard(Call, Value, Grade).
suggests(Value, Element) :- lettered(_, Value, Letter), letter_target(_, Letter, Element).
behind(Value, [0, 1, /scalar, "Integer"], /guess, Call) :- lettered(Call, Value, "s").
needs(Call, Value, "Pointer") :- lettered(Call, Value, "s"), pointer(Value, _).

# The integers of a plain function of the C library are numbers, and its pointers are Pointers. So are those of these intrinsics.

true_to_type(Call) :- plain_call(Call), call(Call, Callee), library.described(Callee), !library.intrinsic(Callee), !manages_memory(Callee).
true_to_type(Call) :- call_like("^(omp_get_|__nv_(l?l?abs|ldexp|scalbl?n|ilogb|l?lr(ound|int)|[jy]n)f?$|__powi[sd]f2$)", Call).
true_to_type(Call) :- call_like("^llvm\\.(nvvm\\.read\\.ptx\\.sreg|amdgcn\\.work(item|group)\\.id|r600\\.read|x86\\.rdtsc|eh\\.typeid)", Call).
true_to_type(Call) :- call_like("^llvm\\.(vscale|abs|powi|ldexp|l?lr(ound|int)|fpto[su]i\\.sat|objectsize|readcyclecounter|[su]cmp)$", Call).
true_to_type(Call) :- property(Assembly, "asm", Text), :string:matches(Text, "cpuid|rdtsc"), call_target(Call, Assembly), home(Call, _).

needs(Call, Call, fn:if(fn:pointer(Call, _), "Pointer", "Integer")) :- true_to_type(Call), size(Call, _), !with_floats(Call).
needs(Call, Value, "Integer") :- true_to_type(Call), argument(Call, Index, Value), integral(Value, _), !further_argument(Call, Index).
needs(Call, Value, "Pointer") :- true_to_type(Call), argument(Call, Index, Value), pointer(Value, _), !further_argument(Call, Index).

# Of an allocator, only the size counts. Rust returns the alignment in the place of the pointer if it fails.
manages_memory(Callee) :- library.allocation_size(Callee, _).
manages_memory(Callee) :- library.frees(Callee, _, _).

needs(Call, Call, "Pointer") :- allocation_site(Call).
needs(Call, Pointer, "Pointer") :- memory.frees(Call, Pointer, _).
needs(Call, fn:argument(Call, Index), "Integer") :- call(Call, Callee), library.allocation_size(Callee, Factors), :list:member(Index, Factors).

Decl further_argument(Call, Index) descr [deferred(), mode("+", "+")].
further_argument(Call, Index) :- call(Call, Callee), library.format(Callee, Last, _), Index > Last.

assume(Call, "Integer", /proven) :- call_like("^llvm\\.(ctpop|ctlz|cttz)$", Call).

# An operation with an overflow flag, or one that saturates, rotates or reduces, on numbers gives a number.
on_numbers(Call) :- call_like("^llvm\\.([su](add|sub|mul)\\.(with\\.overflow|sat)|fsh[lr]|bswap|bitreverse|vector\\.reduce\\.[^f].*)$", Call).

variable_argument(Call, Index, Value) :- on_numbers(Call), argument(Call, Index, Value), !literal(Value).

both_imply([Left, "Integer"], [Right, "Integer"], [Call, "Integer"], /proven) :- variable_argument(Call, 0, Left), variable_argument(Call, 1, Right).
implies(Operand, "Integer", Call, "Integer", /proven) :-
  on_numbers(Call), argument(Call, Index, Operand), Index < 2, !variable_argument(Call, fn:minus(1, Index), _).
implies(Operand, "Pointer", Call, "Pointer", /guess) :- call_like("^llvm\\.[su]add\\.", Call), argument(Call, _, Operand).

# The old block of a realloc may be shorter than the new, so only their elements are known to match.
resizing(Call, [Source, Start], [Target, At]) :-
  memory.resizes(Call, Old), :list:member([From, To], [[Call, Old], [Old, Call]]), place(From, Source, Start, _), place(To, Target, At, _).

leads(Source, Start, Target, At) :- resizing(_, [Source, Start], [Target, At]).
move(Source, Target, fn:carrying(Start, fn:extent(Call), At), /guess) :- resizing(Call, [Source, Start], [Target, At]).

# Intel Fortran's subscript is base + (index - lower) * stride.
subscript(Call, Base, Stride) :-
  named_call(Call, "llvm.intel.subscript"), Stride = fn:fixed(fn:argument(Call, 2)), Stride > 0, argument(Call, 3, Base).

shifted(Call, Base, Bytes) :-
  subscript(Call, Base, Stride), Bytes = fn:mult(fn:minus(fn:fixed(fn:argument(Call, 4)), fn:fixed(fn:argument(Call, 1))), Stride), modest(Bytes).
strides([Call], Region, Delta, Stride) :- subscript(Call, Base, Stride), !shifted(Call, _, _), place(Base, Region, Delta, _).

# MPI names the type of a buffer by a handle: Open MPI's is a global, and MPICH's a number.
mpi_type(Handle, Type) :- :list:member([Number, Type], [[1275070475, "Float@double"], [1275069450, "Float@float"]]), int_value(Handle, Number).
mpi_type(Handle, fn:string:concat("Float@", Format)) :-
  :list:member(Format, ["double", "float"]), global(Global, _, fn:string:concat("ompi_mpi_", Format)), place(Handle, _, 0, Global).

mpi_handle(Call, Index, Type) :- call_like("^P?MPI_", Call), argument(Call, Index, Handle), mpi_type(Handle, Type).

suggests(Buffer, [0, fn:type_width(Type), /scalar, Type]) :-
  mpi_handle(Call, Index, Type), :range(fn:minus(Index, 3), fn:minus(Index, 1), Position), argument(Call, Position, Buffer),
  pointer(Buffer, _), !literal(Buffer), !mpi_type(Buffer, _), !mpi_counts(Call, Buffer).
suggests(Counts, [0, fn:int_size(), /scalar, "Integer"]) :- mpi_counts(_, Counts).

# In MPI_Gatherv and its kin, arrays of counts and displacements stand between a buffer and its handle.
mpi_counts(Call, Counts) :-
  call_like("^P?MPI_.*v$", Call), mpi_handle(Call, Index, _), pointer(fn:argument(Call, fn:minus(Index, 1)), _),
  :range(fn:minus(Index, 2), Index, Position), argument(Call, Position, Counts), !literal(Counts).

# A tensor core's matrices are arrays of the type in the intrinsic's name.
suggests(Matrix, [0, fn:type_width(Type), /scalar, Type]) :-
  declaration(Callee, Name), :string:captures(Name, "^llvm\\.nvvm\\.wmma.*\\.(?:load|store)\\..*\\.(b?f16|f32|f64)(?:\\.|$)", [Format]),
  :match_entry(["f16": "Float@half", "bf16": "Float@bf16", "f32": "Float@float", "f64": "Float@double"], Format, Type),
  call(Call, Callee), argument(Call, 0, Matrix).
needs(Call, Stride, "Integer") :-
  call_like("^llvm\\.nvvm\\.wmma\\..*\\.(load|store)\\..*\\.stride", Call), argument(Call, _, Stride), integral(Stride, 4).
