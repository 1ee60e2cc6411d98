module github.com/irdl/irdl

go 1.26

require (
	codeberg.org/TauCeti/mangle-go v0.6.0
	github.com/agnivade/levenshtein v1.2.1
)

require github.com/rivo/uniseg v0.4.7

require (
	github.com/google/renameio/v2 v2.0.2 // indirect
	github.com/natefinch/atomic v1.0.1 // indirect
)
