; Every instruction but those for exceptions. After "=>" stand the rows that start as written there.

%pair = type { i32, [2 x double] }

declare i32 @variadic(ptr, ...)
declare void @sink(i32)
declare float @root(float)

define i32 @arithmetic(i32 %a, i32 %b, float %x, <4 x float> %v) {
entry:
  ; => inst("@arithmetic:%add", "@arithmetic:%entry", "add")
  ; => flag("@arithmetic:%add", "nsw")
  ; => flag("@arithmetic:%add", "nuw")
  ; => operand("@arithmetic:%add", 0, "@arithmetic:%a")
  ; => operand("@arithmetic:%add", 1, "i32 -7")
  ; => int_value("i32 -7", -7)
  ; => next_inst("@arithmetic:%add", "@arithmetic:%sub")
  ; => ir_line("@arithmetic:%add", 19)
  %add = add nuw nsw i32 %a, -7
  %sub = sub i32 %add, %b
  %mul = mul i32 %sub, %b
  %udiv = udiv exact i32 %mul, %b
  %sdiv = sdiv i32 %udiv, %b
  %urem = urem i32 %sdiv, %b
  %srem = srem i32 %urem, %b
  %shl = shl i32 %srem, 1
  %lshr = lshr i32 %shl, 2
  %ashr = ashr i32 %lshr, 3
  %and = and i32 %ashr, 255
  %or = or disjoint i32 %and, 256
  %xor = xor i32 %or, -1
  ; => flag("@arithmetic:%fneg", "fast")
  %fneg = fneg fast float %x
  ; => float_value("float 1.500000e+00", 1.5)
  %fadd = fadd nnan ninf float %fneg, 1.5
  %fsub = fsub float %fadd, 0x3FB99999A0000000
  %fmul = fmul float %fsub, %x
  %fdiv = fdiv float %fmul, %x
  %frem = frem float %fdiv, %x
  ; => property("@arithmetic:%less", "predicate", "ult")
  ; => flag("@arithmetic:%less", "samesign")
  ; => value_type("@arithmetic:%less", "i1")
  %less = icmp samesign ult i32 %xor, %a
  ; => property("@arithmetic:%lanes", "predicate", "true")
  ; => value_type("@arithmetic:%lanes", "<4 x i1>")
  %lanes = fcmp nsz true <4 x float> %v, zeroinitializer
  %picked = select nnan <4 x i1> %lanes, <4 x float> %v, <4 x float> splat (float 2.0)
  %frozen = freeze i1 %less
  %result = select i1 %frozen, i32 %a, i32 %b
  ; => terminator("@arithmetic:%entry", "@arithmetic:%entry:24")
  ; => value_type("@arithmetic:%entry:24", "void")
  ret i32 %result
}

define ptr addrspace(1) @casts(i64 %n, double %d, ptr %p) {
  ; => entry_block("@casts", "@casts:%0")
  ; => value_type("@casts:%1", "i8")
  %1 = trunc nuw i64 %n to i8
  %2 = zext nneg i8 %1 to i32
  %3 = sext i32 %2 to i64
  %4 = fptrunc double %d to half
  %5 = fpext half %4 to fp128
  %6 = fptoui fp128 %5 to i16
  %7 = fptosi double %d to i16
  %8 = uitofp i16 %6 to bfloat
  %9 = sitofp i16 %7 to x86_fp80
  %10 = ptrtoint ptr %p to i64
  %11 = ptrtoaddr ptr %p to i64
  %12 = inttoptr i64 %11 to ptr
  %13 = bitcast i64 %10 to <2 x i32>
  ; => type_addrspace("ptr addrspace(1)", 1)
  %14 = addrspacecast ptr %12 to ptr addrspace(1)
  ret ptr addrspace(1) %14
}

define i1 @memory(ptr %p, i64 %n, <2 x i64> %offsets) {
entry:
  ; => type_operand("@memory:%slot", "%pair")
  ; => operand("@memory:%slot", 0, "@memory:%n")
  ; => property("@memory:%slot", "align", 16)
  %slot = alloca %pair, i64 %n, align 16
  ; => value_type("@memory:%private", "ptr addrspace(5)")
  %private = alloca i8, align 1, addrspace(5)
  ; => operand("@memory:%field", 0, "@memory:%slot")
  ; => operand("@memory:%field", 1, "i64 0")
  ; => operand("@memory:%field", 2, "i32 1")
  ; => operand("@memory:%field", 3, "@memory:%n")
  %field = getelementptr inbounds nuw %pair, ptr %slot, i64 0, i32 1, i64 %n
  ; => value_type("@memory:%several", "<2 x ptr>")
  %several = getelementptr i32, ptr %p, <2 x i64> %offsets
  %first = extractelement <2 x ptr> %several, i32 0
  ; => flag("@memory:%old", "atomic")
  ; => flag("@memory:%old", "volatile")
  ; => property("@memory:%old", "align", 4)
  ; => property("@memory:%old", "ordering", "acquire")
  ; => property("@memory:%old", "syncscope", "agent")
  %old = load atomic volatile i32, ptr %first syncscope("agent") acquire, align 4
  ; => attachment("@memory:%entry:6", "nontemporal", "!0")
  store double 0.0, ptr %field, align 8, !nontemporal !0
  store atomic i32 %old, ptr %p release, align 4
  fence syncscope("singlethread") seq_cst
  ; => value_type("@memory:%swap", "{ i32, i1 }")
  ; => property("@memory:%swap", "ordering", "acq_rel")
  ; => property("@memory:%swap", "failure_ordering", "monotonic")
  ; => property("@memory:%swap", "align", 4)
  %swap = cmpxchg weak ptr %p, i32 %old, i32 1 acq_rel monotonic, align 4
  ; => property("@memory:%sum", "operation", "fadd")
  ; => property("@memory:%sum", "ordering", "monotonic")
  ; => property("@memory:%sum", "align", 4)
  %sum = atomicrmw volatile fadd ptr %p, float 1.0 monotonic, align 4
  %next = va_arg ptr %p, i16
  %done = extractvalue { i32, i1 } %swap, 1
  ret i1 %done
}

define <vscale x 2 x double> @elements(%pair %in, <vscale x 2 x double> %wide, <2 x i8> %bytes) {
entry:
  ; => aggregate_index("@elements:%inner", 0, 1)
  ; => aggregate_index("@elements:%inner", 1, 0)
  ; => value_type("@elements:%inner", "double")
  %inner = extractvalue %pair %in, 1, 0
  %changed = insertvalue %pair %in, double %inner, 1, 1, !note !0
  ; => value_type("@elements:%three", "<3 x i8>")
  ; => operand("<3 x i32> <i32 0, i32 poison, i32 3>", 0, "i32 0")
  ; => operand("<3 x i32> <i32 0, i32 poison, i32 3>", 1, "i32 poison")
  ; => operand("<3 x i32> <i32 0, i32 poison, i32 3>", 2, "i32 3")
  %three = shufflevector <2 x i8> %bytes, <2 x i8> undef, <3 x i32> <i32 0, i32 poison, i32 3>
  %lane = extractelement <3 x i8> %three, i64 2
  ; => flag("<vscale x 2 x double>", "scalable")
  %out = insertelement <vscale x 2 x double> %wide, double %inner, i8 %lane
  ret <vscale x 2 x double> %out
}

define i32 @branches(i32 %n, i1 %c) {
entry:
  ; => successor("@branches:%entry:0", 0, "@branches:%\"the loop\"")
  ; => successor("@branches:%entry:0", 1, "@branches:%exit")
  ; => operand("@branches:%entry:0", 0, "@branches:%c")
  br i1 %c, label %"the loop", label %exit

"the loop":
  ; => entity_name("@branches:%\"the loop\"", "the loop")
  ; => phi_incoming("@branches:%i", 0, "i32 0", "@branches:%entry")
  ; => phi_incoming("@branches:%i", 1, "@branches:%next", "@branches:%jump")
  %i = phi i32 [ 0, %entry ], [ %next, %jump ]
  %next = add i32 %i, 1
  ; => switch_case("@branches:%\"the loop\":2", "i32 1", "@branches:%exit")
  ; => switch_case("@branches:%\"the loop\":2", "i32 2", "@branches:%exit")
  ; => block_edge("@branches:%\"the loop\"", "@branches:%jump")
  ; => block_edge("@branches:%\"the loop\"", "@branches:%exit")
  switch i32 %next, label %jump [
    i32 1, label %exit
    i32 2, label %exit
  ]

jump:
  ; => block_address("ptr blockaddress(@branches, %never)", "@branches:%never")
  indirectbr ptr blockaddress(@branches, %never), [label %"the loop", label %never]

never:
  unreachable

exit:
  ret i32 %n
}

define i32 @calls(ptr %target, float %x, ...) {
entry:
  ; => call("@calls:%printed", "@variadic")
  ; => type_operand("@calls:%printed", "i32 (ptr, ...)")
  ; => attribute("@calls:%printed", "return", "noundef", "")
  ; => attribute("@calls:%printed", 0, "dereferenceable", 8)
  ; => attribute("@calls:%printed", 1, "byval", "%pair")
  ; => attribute("@calls:%printed", 1, "align", 8)
  ; => attribute("@calls:%printed", "function", "nounwind", "")
  ; => type_attribute("@calls:%printed", 1, "byval", "%pair")
  ; => string_attribute("@calls:%printed", 0, "role", "format")
  ; => string_attribute("@calls:%printed", "function", "hint", "")
  %printed = call noundef i32 (ptr, ...) @variadic(ptr dereferenceable(8) "role"="format" null, ptr byval(%pair) align 8 %target) #0
  ; => flag("@calls:%r", "tail")
  ; => flag("@calls:%r", "afn")
  ; => property("@calls:%r", "cc", "fastcc")
  %r = tail call afn fastcc float @root(float %x)
  ; => call_target("@calls:%entry:2", "@calls:%target")
  ; => call("@calls:%entry:2", nothing
  ; => call_arg("@calls:%entry:2", 0, "i32 1")
  ; => operand("@calls:%entry:2", -1, "@calls:%target")
  ; => operand("@calls:%entry:2", 0, "i32 1")
  ; => operand("@calls:%entry:2", 1, "@calls:%r")
  ; => operand("@calls:%entry:2", 2, "i8 3")
  ; => bundle("@calls:%entry:2", 0, "empty")
  ; => bundle("@calls:%entry:2", 1, "deopt")
  ; => bundle_operand("@calls:%entry:2", 1, 0, "@calls:%r")
  ; => bundle_operand("@calls:%entry:2", 1, 1, "i8 3")
  notail call cc 99 void %target(i32 1) [ "empty"(), "deopt"(float %r, i8 3) ]
  ; => property("ptr asm sideeffect \"nop; {\", \"=r,!i\"", "asm", "nop; {")
  ; => property("ptr asm sideeffect \"nop; {\", \"=r,!i\"", "constraints", "=r,!i")
  ; => successor("@calls:%out", 0, "@calls:%fall")
  ; => successor("@calls:%out", 1, "@calls:%away")
  %out = callbr i32 asm sideeffect "nop; {", "=r,!i"() to label %fall [label %away]

fall:
  ; => call_arg("@calls:%exact", 0, "@calls:%x")
  ; => call_arg("@calls:%exact", 1, "!\"fpexcept.strict\"")
  ; => md_operand_string("!\"fpexcept.strict\"", 0, "fpexcept.strict")
  %exact = call float @llvm.experimental.constrained.floor.f32(float %x, metadata !"fpexcept.strict")
  %passed = musttail call i32 (ptr, float, ...) @calls(ptr %target, float %x, ...)
  ret i32 %passed

away:
  call void @sink(i32 %printed)
  ret i32 0

  uselistorder ptr %target, { 1, 0, 2 }
}

declare float @llvm.experimental.constrained.floor.f32(float, metadata)

attributes #0 = { nounwind "hint" }

!0 = !{i32 1}
