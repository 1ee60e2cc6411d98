; The symbols that C libraries and passes put in the place of a function.
; rule: forbidden.callee(Name) :- :list:member(Name, ["fscanf", "snprintf", "fopen", "openat", "localtime_r", "stat", "errno", "assert"]).
; rule: forbidden.callee(Name) :- :list:member(Name, ["std::strtoul", "floorf", "spin()", "os::sleep", "app::halt", "Beep", "operator new"]).

declare void @__isoc23_fscanf()
declare void @__isoc99_fscanfieee128()
declare void @__snprintf_chk()
declare void @__mingw_snprintf()
declare void @sniprintf()
declare void @fopen64()
declare void @"\01_fopen$DARWIN_EXTSN"()
declare void @__openat64_2()
declare void @__localtime64_r()
declare void @__xstat64()
declare void @__stat_time64()
declare void @__errno()
declare void @__assert_func()
declare void @__isoc23_strtoul()
declare void @spin.llvm.8811()
declare void @spin.constprop.0.cold.1()
declare void @_ZN2os5sleepEi.specialized.2()
declare void @"?sleep@os@@YAXH@Z"()
declare void @"??2@YAPEAX_K@Z"()
declare void @_ZN3app4halt17h0123456789abcdefE.llvm.5()
declare void @"\01_Beep@8"()
declare void @spin64()
declare void @my_fopen()

define void @all() {
  call void @__isoc23_fscanf()           ; finding: forbidden-call: 'fscanf' must not be called
  call void @__isoc99_fscanfieee128()    ; finding: forbidden-call: 'fscanf'
  call void @__snprintf_chk()            ; finding: forbidden-call: 'snprintf'
  call void @__mingw_snprintf()          ; finding: forbidden-call: 'snprintf'
  call void @sniprintf()                 ; finding: forbidden-call: 'snprintf'
  call void @fopen64()                   ; finding: forbidden-call: 'fopen'
  call void @"\01_fopen$DARWIN_EXTSN"()  ; finding: forbidden-call: 'fopen'
  call void @__openat64_2()              ; finding: forbidden-call: 'openat'
  call void @__localtime64_r()           ; finding: forbidden-call: 'localtime_r'
  call void @__xstat64()                 ; finding: forbidden-call: 'stat'
  call void @__stat_time64()             ; finding: forbidden-call: 'stat'
  call void @__errno()                   ; finding: forbidden-call: 'errno'
  call void @__assert_func()             ; finding: forbidden-call: 'assert'
  call void @__isoc23_strtoul()          ; finding: forbidden-call: 'strtoul'
  call float @llvm.floor.f32(float 0.0)  ; finding: forbidden-call: 'floorf'
  call void @spin.llvm.8811()            ; finding: forbidden-call: 'spin'
  call void @spin.constprop.0.cold.1()   ; finding: forbidden-call: 'spin'
  call void @_ZN2os5sleepEi.specialized.2()  ; finding: forbidden-call: 'os::sleep(int)'
  call void @"?sleep@os@@YAXH@Z"()       ; finding: forbidden-call: 'os::sleep'
  call void @"??2@YAPEAX_K@Z"()          ; finding: forbidden-call: 'operator new'
  call void @_ZN3app4halt17h0123456789abcdefE.llvm.5()  ; finding: forbidden-call: 'app::halt'
  call void @"\01_Beep@8"()              ; finding: forbidden-call: 'Beep'
  call double @llvm.floor.f64(double 0.0)
  call void @spin64()
  call void @my_fopen()
  ret void
}
