package check

import "testing"

func TestFingerprints(t *testing.T) {
	fingerprint := func(message string) string { return (&Finding{Rule: "r", Function: "f"}).fingerprint(message) }
	for _, same := range [][2]string{
		{"@f:%5 is read", "@f:%17 is read"},
		{"@f:%call is read", "@f:%call12 is read"},
		{"@f:%x.i is read", "@f:%x.i7 is read"},
		{"@f:%for.body:3 stores", "@f:%for.body9:0 stores"},
		{"@.str and !12", "@.str.4 and !3"},
		{"@0 takes 100 bytes", "@1 takes 100 bytes"},
		{"reassigned at src/a.c:3:5", "reassigned at src/a.c:14:2"},
		{"at line 12 of the IR", "at line 9 of the IR"},
		{"'f.llvm.73' calls '{lambda()#1}'", "'f.llvm.905' calls '{lambda()#2}'"},
	} {
		if fingerprint(same[0]) != fingerprint(same[1]) {
			t.Errorf("%q and %q should be one finding", same[0], same[1])
		}
	}
	for _, different := range [][2]string{
		{"calls uart1", "calls uart2"}, {"was i32", "was i64"}, {"@f:%a is read", "@f:%b is read"},
		{"write at offset 16", "write at offset 400"}, {"takes 1.5 ms", "takes 1.9 ms"},
	} {
		if fingerprint(different[0]) == fingerprint(different[1]) {
			t.Errorf("%q and %q should be two findings", different[0], different[1])
		}
	}
}
