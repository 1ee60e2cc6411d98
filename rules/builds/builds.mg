# Which modules are the new build and which the old, for checks that compare the two.
#
# `irdl check --against OLD NEW` fills both relations, and reports only on the new build.

Package builds!

Decl new(Module)
  descr [doc("A module of the build that is being checked. Empty unless there is an older one to compare it with."),
         example("builds.new(Module)"), open()]
  bound [/module].

Decl old(Module)
  descr [doc("A module of the older build."), example("builds.old(Module)"), open()]
  bound [/module].

finding.refuse("these checks compare two builds; name the older one with --against") :- !new(_).
