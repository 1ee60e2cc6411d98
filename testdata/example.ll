; ModuleID = '<stdin>'
source_filename = "example.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.tree = type { ptr, ptr, %struct.point }
%struct.point = type { i8, double, double }

; Function Attrs: noinline nounwind uwtable
define dso_local i32 @height(ptr noundef %t) #0 {
entry:
  %tobool = icmp ne ptr %t, null
  br i1 %tobool, label %if.end, label %return

if.end:                                           ; preds = %entry
  %left1 = getelementptr inbounds nuw %struct.tree, ptr %t, i32 0, i32 0
  %0 = load ptr, ptr %left1, align 8
  %call = call i32 @height(ptr noundef %0)
  %right2 = getelementptr inbounds nuw %struct.tree, ptr %t, i32 0, i32 1
  %1 = load ptr, ptr %right2, align 8
  %call3 = call i32 @height(ptr noundef %1)
  %cmp = icmp sgt i32 %call, %call3
  %call.call3 = select i1 %cmp, i32 %call, i32 %call3
  %add = add nsw i32 1, %call.call3
  br label %return

return:                                           ; preds = %entry, %if.end
  %retval.0 = phi i32 [ %add, %if.end ], [ 0, %entry ]
  ret i32 %retval.0
}

; Function Attrs: noinline nounwind uwtable
define dso_local double @total(ptr noundef %grid, i32 noundef %rows, i32 noundef %columns) #0 {
entry:
  br label %for.cond

for.cond:                                         ; preds = %for.inc5, %entry
  %sum.0 = phi double [ 0.000000e+00, %entry ], [ %sum.1, %for.inc5 ]
  %r.0 = phi i32 [ 0, %entry ], [ %inc6, %for.inc5 ]
  %cmp = icmp slt i32 %r.0, %rows
  br i1 %cmp, label %for.cond1, label %for.end7

for.cond1:                                        ; preds = %for.cond, %for.body3
  %sum.1 = phi double [ %add4, %for.body3 ], [ %sum.0, %for.cond ]
  %c.0 = phi i32 [ %inc, %for.body3 ], [ 0, %for.cond ]
  %cmp2 = icmp slt i32 %c.0, %columns
  br i1 %cmp2, label %for.body3, label %for.inc5

for.body3:                                        ; preds = %for.cond1
  %mul = mul nsw i32 %r.0, %columns
  %add = add nsw i32 %mul, %c.0
  %idxprom = sext i32 %add to i64
  %arrayidx = getelementptr inbounds %struct.point, ptr %grid, i64 %idxprom
  %y = getelementptr inbounds nuw %struct.point, ptr %arrayidx, i32 0, i32 2
  %0 = load double, ptr %y, align 8
  %call = call double @weigh(double noundef %0)
  %add4 = fadd double %sum.1, %call
  %inc = add nsw i32 %c.0, 1
  br label %for.cond1, !llvm.loop !5

for.inc5:                                         ; preds = %for.cond1
  %inc6 = add nsw i32 %r.0, 1
  br label %for.cond, !llvm.loop !7

for.end7:                                         ; preds = %for.cond
  ret double %sum.0
}

declare double @weigh(double noundef) #1

; Function Attrs: noinline nounwind uwtable
define dso_local i32 @main() #0 {
entry:
  %leaf = alloca %struct.tree, align 8
  call void @llvm.memset.p0.i64(ptr align 8 %leaf, i8 0, i64 40, i1 false)
  %call = call i32 @height(ptr noundef %leaf)
  %at = getelementptr inbounds nuw %struct.tree, ptr %leaf, i32 0, i32 2
  %call1 = call double @total(ptr noundef %at, i32 noundef 1, i32 noundef 1)
  %conv = fptosi double %call1 to i32
  %add = add nsw i32 %call, %conv
  ret i32 %add
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #2

attributes #0 = { noinline nounwind uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { nocallback nofree nounwind willreturn memory(argmem: write) }

!llvm.module.flags = !{!0, !1, !2, !3, !4}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{i32 7, !"frame-pointer", i32 2}
!5 = distinct !{!5, !6}
!6 = !{!"llvm.loop.mustprogress"}
!7 = distinct !{!7, !6}
