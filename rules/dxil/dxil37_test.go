package dxil_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl/rules/internal/packtest"
)

// fieldsOfLLVM37 is what the parser of the DirectX Shader Compiler takes, in its order. It requires those with a star.
var fieldsOfLLVM37 = map[string]string{
	"DILocation":               "line column *scope inlinedAt",
	"GenericDINode":            "*tag header operands",
	"DISubrange":               "*count lowerBound",
	"DIEnumerator":             "*name *value",
	"DIBasicType":              "tag name size align encoding",
	"DIDerivedType":            "*tag name file line scope *baseType size align offset flags extraData",
	"DICompositeType":          "*tag name file line scope baseType size align offset flags elements runtimeLang vtableHolder templateParams identifier",
	"DISubroutineType":         "flags *types",
	"DIFile":                   "*filename *directory",
	"DICompileUnit":            "*language *file producer isOptimized flags runtimeVersion splitDebugFilename emissionKind enums retainedTypes subprograms globals imports dwoId",
	"DISubprogram":             "scope name linkageName file line type isLocal isDefinition scopeLine containingType virtuality virtualIndex flags isOptimized function templateParams declaration variables",
	"DILexicalBlock":           "*scope file line column",
	"DILexicalBlockFile":       "*scope file *discriminator",
	"DINamespace":              "*scope file name line",
	"DIModule":                 "*scope *name configMacros includePath isysroot",
	"DITemplateTypeParameter":  "name *type",
	"DITemplateValueParameter": "tag name type *value",
	"DIGlobalVariable":         "*name scope linkageName file line type isLocal isDefinition variable declaration",
	"DILocalVariable":          "*tag *scope name file line type arg flags",
	"DIObjCProperty":           "name file line setter getter attributes type",
	"DIImportedEntity":         "*tag *scope entity line name",
}

const (
	flagsOfLLVM37 = `DIFlag(Zero|Private|Protected|Public|FwdDecl|AppleBlock|BlockByrefStruct|Virtual|Artificial|Explicit|Prototyped|` +
		`ObjcClassComplete|ObjectPointer|Vector|StaticMember|[LR]ValueReference)`
	languagesOfLLVM37 = `DW_LANG_(C|C89|C99|C11|C_plus_plus(_03|_11|_14)?|Ada(83|95)|Cobol(74|85)|Fortran(77|90|95|03|08)|Pascal83|Modula[23]|` +
		`Java|PLI|ObjC(_plus_plus)?|UPC|D|Python|OpenCL|Go|Haskell|OCaml|Rust|Swift|Julia|Dylan|Mips_Assembler)`
	tagsOfLLVM37 = `DW_TAG_((base|unspecified|pointer|ptr_to_member|reference|rvalue_reference|const|volatile|restrict|array|structure|union|` +
		`enumeration|class)_type|typedef|member|inheritance|friend|(arg|auto)_variable|imported_(module|declaration)|` +
		`template_value_parameter|GNU_template_(template_param|parameter_pack))`
)

var (
	wordOfLLVM37 = regexp.MustCompile(`^(` + flagsOfLLVM37 + `|` + languagesOfLLVM37 + `|` + tagsOfLLVM37 +
		`|DW_VIRTUALITY_\w+|DW_ATE_(address|boolean|(complex_|imaginary_|decimal_)?float|(un)?signed(_char|_fixed)?|UTF))$`)
	expressionOfLLVM37 = regexp.MustCompile(`^!\d+ = !DIExpression\(((DW_OP_deref|DW_OP_plus, \d+)(, )?)*(DW_OP_bit_piece, \d+, \d+)?\)`)
	// laterForm matches, outside strings and comments, what is written in another way in LLVM 3.7.
	laterForm = regexp.MustCompile(`^(define|declare|@).*!dbg|(emissionKind|count|lowerBound|size|offset): [^-\d]|@llvm\.dbg\..*poison|` +
		`@llvm\.dbg\.value\(metadata(, metadata| [^(]*[^0], metadata !\d+, metadata)`)
	stringOrComment = regexp.MustCompile(`"[^"]*"|;.*`)
	innermostNode   = regexp.MustCompile(`!(\w*DI\w+)\(([^()]*)\)`)
	innermostGroup  = regexp.MustCompile(`([^\w])\([^()]*\)`)
	fieldName       = regexp.MustCompile(`(\w+):`)
	debugWord       = regexp.MustCompile(`\b(DW_[A-Z]+_|DI(SP)?Flag)\w+`)
)

// faultsForLLVM37 reads a module's debug info without irdl, and returns what LLVM 3.7 lacks or misses in it.
func faultsForLLVM37(text string) (faults []string) {
	for line := range strings.Lines(text) {
		if !strings.Contains(line, "DI") && !strings.Contains(line, "llvm.dbg") && line[0] == ' ' || expressionOfLLVM37.MatchString(line) {
			continue
		}
		rest := stringOrComment.ReplaceAllString(line, "")
		found := laterForm.FindAllString(rest, 1)
		found = append(found, slices.DeleteFunc(debugWord.FindAllString(rest, -1), wordOfLLVM37.MatchString)...)
		for previous := ""; rest != previous; {
			previous, rest = rest, innermostGroup.ReplaceAllString(rest, "$1")
			for _, node := range innermostNode.FindAllStringSubmatch(rest, -1) {
				found = append(found, faultsOfNode(node[1], node[2])...)
			}
			rest = innermostNode.ReplaceAllString(rest, "node")
		}
		if len(found) > 0 {
			faults = append(faults, fmt.Sprintf("%s: %.300s", found, line))
		}
	}
	return faults
}

func faultsOfNode(kind, content string) (faults []string) {
	fields := strings.Fields(fieldsOfLLVM37[kind])
	if len(fields) == 0 {
		return []string{kind}
	}
	for _, name := range fieldName.FindAllStringSubmatch(content, -1) {
		if i := slices.IndexFunc(fields, func(field string) bool { return strings.TrimPrefix(field, "*") == name[1] }); i >= 0 {
			fields = slices.Delete(fields, i, i+1)
		} else {
			faults = append(faults, name[1])
		}
	}
	return append(faults, slices.DeleteFunc(fields, func(field string) bool { return field[0] != '*' })...)
}

func TestLaterFormsAreFoundOut(t *testing.T) {
	for _, line := range []string{
		`!0 = !DILabel(scope: !1, name: "l")`,
		`!0 = !DIFile(filename: "(", directory: "", checksum: "0")`,
		`!0 = !DISubprogram(function: void (i8)* @f, unit: !1)`,
		`!0 = !DILocalVariable(scope: !1)`,
		`!0 = !DIExpression(DW_OP_bit_piece, 0, 8, DW_OP_deref)`,
		`!0 = !DIDerivedType(tag: DW_TAG_atomic_type, baseType: null)`,
		`!0 = !DISubrange(count: !1)`,
		`define void @f() !dbg !0 {`,
		`  call void @llvm.dbg.value(metadata i8 %a, metadata !1, metadata !2), !dbg !3`,
	} {
		if len(faultsForLLVM37(line)) == 0 {
			t.Errorf("no fault in %s", line)
		}
	}
}

func TestDXIL37Languages(t *testing.T) {
	// Each row is DWARF 6's name and version, or a code; what it stands for; and the nearest in LLVM 3.7.
	rows := strings.Split(`C 0 C C; C 1 C89 C89; C 198912 C89 C89; C 199901 C99 C99; C 199902 C11 C11; C 201710 C17 C11; C 202311 0 C11;
		C_plus_plus 0 C_plus_plus C_plus_plus; C_plus_plus 200310 C_plus_plus_03 C_plus_plus_03;
		C_plus_plus 201103 C_plus_plus_11 C_plus_plus_11; C_plus_plus 201402 C_plus_plus_14 C_plus_plus_14;
		C_plus_plus 201703 C_plus_plus_17 C_plus_plus_14; C_plus_plus 202002 C_plus_plus_20 C_plus_plus_14; C_plus_plus 202302 0 C_plus_plus_14;
		Ada 1983 Ada83 Ada83; Ada 2005 Ada2005 Ada95; Ada 2022 0 Ada95; Cobol 1980 Cobol85 Cobol85; Fortran 1977 Fortran77 Fortran77;
		Fortran 2003 Fortran03 Fortran03; Fortran 2018 Fortran18 Fortran08; Fortran 2023 0 Fortran08; OpenCL_C 300 OpenCL OpenCL;
		Pascal 0 Pascal83 Pascal83; HIP 0 0 C_plus_plus_14; CPP_for_OpenCL 0 0 C_plus_plus_14; Rust 7 Rust Rust; HLSL 2021 HLSL C_plus_plus;
		Zig 0 Zig C; Assembly 0 Assembly Mips_Assembler;
		DW_LANG_HLSL C_plus_plus; DW_LANG_C17 C11; DW_LANG_Swift Swift; DW_LANG_Kotlin Java; 12 C99; 40000 C`, ";")
	var module string
	codes, nearest := packtest.Expected{}, map[int]string{}
	for i, row := range rows {
		words := strings.Fields(row)
		fields := "language: " + words[0]
		if len(words) == 4 {
			fields = fmt.Sprintf("sourceLanguageName: DW_LNAME_%s, sourceLanguageVersion: %s", words[0], words[1])
			codes.Add(fmt.Sprint("!", i), strings.Replace("DW_LANG_"+words[2], "DW_LANG_0", "0", 1))
		}
		module += fmt.Sprintf("!%d = distinct !DICompileUnit(%s, file: !90)\n", i, fields)
		nearest[i] = words[len(words)-1]
	}
	packtest.Load(t, module+commonNodes, "").Expect("dxil.language(Unit, Language)", codes)
	got := lowered(t, "dxil37", module+commonNodes)
	for i, language := range nearest {
		if !strings.Contains(got, fmt.Sprintf("!%d = distinct !DICompileUnit(language: DW_LANG_%s,", i, language)) {
			t.Errorf("%s: not so in\n%s", rows[i], got)
		}
	}
}

func TestDXIL37OutputIsNotForCurrentLLVM(t *testing.T) {
	result, err := packtest.TryRewrite(t, commonNodes, []string{"dxil37"})
	if err != nil {
		t.Fatal(err)
	}
	for _, err := range []error{result.Verify(t.Context()), result.WriteFile(t.Context(), filepath.Join(t.TempDir(), "out.bc"))} {
		if err == nil || !strings.Contains(err.Error(), "in the form of LLVM 3.7") {
			t.Errorf("got %v", err)
		}
	}
}

func TestDXIL37RefusesWhatHasNoSubstitute(t *testing.T) {
	for module, want := range map[string]string{
		"!0 = !DIFuture(size: 8)\n": "in.ll:1:1: error: LLVM 3.7 has no DIFuture",
		"!0 = !DISubrangeType(baseType: !1)\n!1 = !DISubrangeType(baseType: !0)\n": "in.ll:2:1: error: LLVM 3.7 lacks this node",
		"!0 = !DIDerivedType(tag: DW_TAG_atomic_type, baseType: !0)\n":             "in.ll:1:1: error: LLVM 3.7 lacks this node",
	} {
		if _, err := packtest.TryRewrite(t, module, []string{"dxil37"}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", module, err)
		}
	}
}

func TestDXIL37LowersModuleFlagsWithoutDebugInfo(t *testing.T) {
	const list = "!llvm.module.flags = !{!0}\n"
	got := lowered(t, "dxil37", list+`!0 = !{i32 7, !"Dwarf Version", i32 5}`)
	if want := list + `!0 = !{i32 2, !"Dwarf Version", i32 4}`; got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}
