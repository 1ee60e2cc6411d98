@"a\22b\0Ac\09d\1B[0m\FF\\t'é" = constant [6 x i8] c"\0D\0A\09\5C\0D\00"
@empty = constant [0 x i8] c""
@half = global double 0.5
@least = global i64 -9223372036854775808

define void @"\22);DROP TABLE inst;--\0D"() "007"=" 5" {
  ret void
}
