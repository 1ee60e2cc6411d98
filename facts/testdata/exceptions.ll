; Landing pads and funclets.

@type_info = external constant ptr

declare void @may_throw()
declare i32 @__gxx_personality_v0(...)
declare i32 @__CxxFrameHandler3(...)

; => function_data("@itanium", "personality", "@__gxx_personality_v0")
define void @itanium() personality ptr @__gxx_personality_v0 {
entry:
  ; => call("@itanium:%entry:0", "@may_throw")
  ; => operand("@itanium:%entry:0", -1, "@may_throw")
  ; => successor("@itanium:%entry:0", 0, "@itanium:%fine")
  ; => successor("@itanium:%entry:0", 1, "@itanium:%pad")
  invoke void @may_throw() cold
          to label %fine unwind label %pad

fine:
  ret void

pad:
  ; => flag("@itanium:%caught", "cleanup")
  ; => property("@itanium:%caught", "catch", 0)
  ; => property("@itanium:%caught", "filter", 1)
  ; => operand("@itanium:%caught", 0, "@type_info")
  ; => operand("@itanium:%caught", 1, "[1 x ptr] [ptr @type_info]")
  %caught = landingpad { ptr, i32 }
          cleanup
          catch ptr @type_info
          filter [1 x ptr] [ptr @type_info]
  resume { ptr, i32 } %caught
}

define void @windows() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @may_throw() to label %done unwind label %dispatch

dispatch:
  ; => value_type("@windows:%choice", "token")
  ; => operand("@windows:%choice", 0, "token none")
  ; => block_edge("@windows:%dispatch", "@windows:%handler")
  ; => block_edge("@windows:%dispatch", "@windows:%tidy")
  %choice = catchswitch within none [label %handler] unwind label %tidy

handler:
  ; => operand("@windows:%catch", 0, "@windows:%choice")
  ; => operand("@windows:%catch", 1, "ptr null")
  ; => operand("@windows:%catch", 2, "i32 64")
  %catch = catchpad within %choice [ptr null, i32 64]
  call void @may_throw() [ "funclet"(token %catch) ]
  catchret from %catch to label %done

tidy:
  %cleanup = cleanuppad within none []
  ; => block_edge("@windows:%tidy", nothing
  cleanupret from %cleanup unwind to caller

done:
  ret void
}
