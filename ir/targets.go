package ir

import (
	"regexp"
	"strings"
)

const (
	x86Spaces     = "p270:32:32-p271:32:32-p272:64:64-"
	wordPreferred = "i8:8:32-i16:16:32-"
	wideIntegers  = "i64:64-i128:128"
	gpuVectors    = "i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
	eabi          = "p:32:32-i64:64-v128:64:128-a:0:32"
)

// targetLayouts has what LLVM 22 knows of the types and address spaces of each target, by a pattern
// for the start of its triple. The first match counts.
var targetLayouts = []struct{ pattern, layout string }{
	{`x86_64-.*-.*-.*x32`, x86Spaces + "p:32:32-f80:128-" + wideIntegers},
	{`x86_64|amd64`, x86Spaces + "f80:128-" + wideIntegers},
	{`i.86-.*-elfiamcu`, x86Spaces + "p:32:32-i64:32-f64:32-f128:32-a:0:32"},
	{`i.86-.*-windows-(gnu|cygnus|itanium)`, x86Spaces + "p:32:32-f80:32-a:0:32-" + wideIntegers},
	{`i.86-.*-win`, x86Spaces + "p:32:32-f80:128-a:0:32-" + wideIntegers},
	{`i.86-apple`, x86Spaces + "p:32:32-i128:128-f64:32:64-f80:128"},
	{`i.86`, x86Spaces + "p:32:32-i128:128-f64:32:64-f80:32"},

	{`(aarch|arm)64_32`, x86Spaces + "p:32:32-" + wideIntegers},
	{`(aarch|arm)64.*-(apple|.*-win)`, x86Spaces + wideIntegers},
	{`(aarch|arm)64.*-.*-.*-gnu_ilp32`, x86Spaces + "p:32:32-" + wordPreferred + wideIntegers},
	{`(aarch|arm)64`, x86Spaces + wordPreferred + wideIntegers},
	{`(arm|thumb)v7k`, "p:32:32-i64:64-a:0:32"},
	{`(arm|thumb)v[.\d]+e?m|(arm|thumb).*-eabi`, eabi},
	{`(arm|thumb).*-(apple-(ios|tvos|darwin|macos)|.*-netbsd[.\d]*$)`, "p:32:32-f64:32:64-v64:32:64-v128:32:128-a:0:32"},
	{`arm|thumb`, eabi},

	{`(riscv|loongarch)32`, "p:32:32-i64:64"},
	{`(riscv|loongarch)64|bpf|sparc(v9|64)`, wideIntegers},
	{`sparc`, "p:32:32-f128:64-" + wideIntegers},
	{`mips(isa)?64.*-.*-.*-.*abin32|mipsn32`, "p:32:32-" + wordPreferred + wideIntegers},
	{`mips(isa)?64`, wordPreferred + wideIntegers},
	{`mips|xtensa`, "p:32:32-" + wordPreferred + "i64:64"},
	{`(powerpc|ppc)64.*-.*-aix`, "f64:32:64-v256:256-v512:512-" + wideIntegers},
	{`(powerpc|ppc)64.*-.*-linux`, "v256:256-v512:512-" + wideIntegers},
	{`(powerpc|ppc)64`, wideIntegers},
	{`(powerpc|ppc).*-.*-aix`, "p:32:32-i64:64-f64:32:64"},
	{`powerpc|ppc`, "p:32:32-i64:64"},
	{`s390x-.*-zos`, "p1:32:32-i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16"},
	{`s390x|systemz`, "i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16"},

	{`wasm32-.*-emscripten`, "p:32:32-p10:8:8-p20:8:8-f128:64-ni:1:10:20-" + wideIntegers},
	{`wasm64-.*-emscripten`, "p10:8:8-p20:8:8-f128:64-ni:1:10:20-" + wideIntegers},
	{`wasm32`, "p:32:32-p10:8:8-p20:8:8-ni:1:10:20-" + wideIntegers},
	{`wasm64`, "p10:8:8-p20:8:8-ni:1:10:20-" + wideIntegers},

	{`nvptx64`, "p6:32:32-i256:256-v16:16-v32:32-" + wideIntegers},
	{`nvptx`, "p:32:32-p6:32:32-p7:32:32-i256:256-v16:16-v32:32-" + wideIntegers},
	{`amdgcn|amdgpu`, "p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-" +
		"p9:192:256:256:32-v2048:2048-A5-G1-ni:7:8:9-" + gpuVectors},
	{`r600`, "p:32:32-v2048:2048-A5-G1-" + gpuVectors},
	{`spirv64.*-amd-amdhsa`, "G1-P4-" + gpuVectors},
	{`spirv?64`, "G1-" + gpuVectors},
	{`spirv32|spir(-|$)`, "p:32:32-G1-" + gpuVectors},
	{`spirv`, "G10-" + gpuVectors},
	{`dxil`, "p:32:32-i1:32-i64:64-v48:16-v96:32-v192:64"},

	{`avr`, "P1-p:16:8-i16:8-i32:8-i64:8-f32:8-f64:8-a:8"},
	{`msp430`, "p:16:16-i32:16-i64:16-f32:16-f64:16-a:8"},
	{`m68k`, "p:32:16:32-i32:16:32-a:0:16"},
	{`hexagon`, "p:32:32-i1:8-i64:64-v32:32-v512:512-v1024:1024-v2048:2048-a:0"},
	{`lanai`, "p:32:32-i64:64-a:0:32"},
	{`xcore|arc(-|$)`, "p:32:32-i1:8:32-" + wordPreferred + "i64:32-f64:32-a:0:32"},
	{`csky`, "p:32:32-i64:32-f64:32-v64:32-v128:32-a:0:32"},
	{`ve(-|$)`, "i64:64-v128:64-v256:64-v512:64-v1024:64-v2048:64-v4096:64-v8192:64-v16384:64"},
}

const bigEndianArch = `eb|be$|^(s390x|systemz|lanai|m68k|sparc(v9|64)?|(powerpc|ppc)(32|64|spe)?|mips(isa)?(n?32|64)?(r6)?)$`

// layoutOfTarget returns the layout that opt, llc and clang use for a module that names a target but
// states no layout. For an unknown target, that is LLVM's default.
func layoutOfTarget(triple string) string {
	if triple == "" {
		return ""
	}
	for _, target := range targetLayouts {
		if regexp.MustCompile("^(" + target.pattern + ")").MatchString(triple) {
			if arch, _, _ := strings.Cut(triple, "-"); regexp.MustCompile(bigEndianArch).MatchString(arch) {
				return "E-" + target.layout
			}
			return target.layout
		}
	}
	return ""
}
