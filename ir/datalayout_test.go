package ir_test

import (
	"fmt"
	"maps"
	"os/exec"
	"strings"
	"testing"

	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/ir"
)

func TestDataLayout(t *testing.T) {
	layout, err := ir.ParseDataLayout("E-m:o-p:16:8-p270:32:32:64:16-i64:64-i128:128-f80:32:128-a:8-n8:16-S32-A5-Fi8-ni:1:2")
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprint(layout.Pointers, layout.Alignments, layout.Settings)
	for _, want := range []string{
		"[{0 16 8 8 16} {270 32 32 64 16}]", "{integer 32 32 32}", "{integer 64 64 64}", "{integer 128 128 128}",
		"{float 80 32 128}", "{aggregate 0 8 8}", "{endian big 0}", "{mangling o 0}", "{native_integer  8} {native_integer  16}",
		"{stack_align  32}", "{alloca_addrspace  5}", "{global_addrspace  0}", "{function_pointer_align  8}", "{non_integral  2}",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%s is not in %s", want, got)
		}
	}
	for _, replaced := range []string{"{integer 64 32 64}", "little", "{aggregate 0 0 64}"} {
		if strings.Contains(got, replaced) {
			t.Errorf("the default %s is still in %s", replaced, got)
		}
	}
}

func TestDataLayoutsAreRefusedAsLLVMDoes(t *testing.T) {
	assembler := llvmtest.Tool(t, "llvm-as")
	for text := range strings.FieldsSeq(`i32:4 i32:24 i32:64:32 i0:8 i64:0 i32:32: i32 v64:8:12 a:0 a:8:64 a0:0:64 a64:0:64 e- s0:64:64
		p:33:8 p:32:32:32:64 p:32:32:32:0 p:32:4 p:0:8 p1(far):32:32 p(near):16:16 p1(far:32:32 pue1:32:32 P1:2 n8: ni: m: Fn32`) {
		t.Run(text, func(t *testing.T) {
			t.Parallel()
			command := exec.CommandContext(t.Context(), assembler, "-disable-output")
			command.Stdin = strings.NewReader(`target datalayout = "` + text + `"`)
			if _, err := ir.ParseDataLayout(text); (err == nil) != (command.Run() == nil) {
				t.Errorf("LLVM disagrees with %v", err)
			}
		})
	}
}

// typeLayout is the part of a layout that types and address spaces depend on.
func typeLayout(layout ir.DataLayout) map[string]bool {
	parts := map[string]bool{}
	for _, alignment := range layout.Alignments {
		parts[fmt.Sprint(alignment)] = true
	}
	for _, pointer := range layout.Pointers {
		parts[fmt.Sprint(pointer)] = true
	}
	for _, setting := range layout.Settings {
		if setting.Name == "endian" || setting.Name == "non_integral" || strings.HasSuffix(setting.Name, "_addrspace") {
			parts[fmt.Sprint(setting)] = true
		}
	}
	return parts
}

func TestTargetWithoutDataLayout(t *testing.T) {
	for triple := range strings.FieldsSeq(`x86_64-pc-linux-gnu x86_64-pc-linux-gnux32 x86_64-pc-windows-msvc i386-pc-elfiamcu
		i686-pc-windows-gnu i686-pc-windows-msvc i386-apple-darwin i686-linux-gnu arm64_32-apple-watchos arm64e-apple-ios
		aarch64-pc-windows-msvc aarch64-unknown-linux-gnu_ilp32 aarch64_be-linux-gnu armv7k-apple-watchos thumbv7m-apple-darwin
		thumbv7-apple-ios arm-unknown-netbsd arm-unknown-netbsd-eabi armeb-none-eabi armv7-unknown-linux-gnueabihf riscv32
		riscv64be loongarch64 bpfel bpfeb sparcv9 sparc sparcel mips64el-unknown-linux-gnuabin32 mipsisa64r6 mips mipsel xtensa
		powerpc64-ibm-aix powerpc64le-unknown-linux-gnu ppc64-unknown-freebsd powerpc-ibm-aix powerpcle s390x-ibm-zos s390x
		wasm32-unknown-emscripten wasm64-unknown-emscripten wasm32-unknown-wasi wasm64 nvptx64-nvidia-cuda nvptx amdgcn-amd-amdhsa
		r600 spirv64-amd-amdhsa spirv64 spir64 spirv32 spirv1.6-unknown-vulkan dxil-pc-shadermodel6.3-library avr msp430 m68k
		hexagon lanai xcore arc csky ve`) {
		t.Run(triple, func(t *testing.T) {
			t.Parallel()
			text := `target triple = "` + triple + `"`
			implied, stated := parse(t, text).DataLayout, parse(t, llvmtest.Run(t, "opt", text, "-S")).DataLayout
			if !implied.Implied || stated.Implied || !maps.Equal(typeLayout(implied), typeLayout(stated)) {
				t.Errorf("got %s, LLVM has %s", implied.Text, stated.Text)
			}
		})
	}
}
