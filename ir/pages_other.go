//go:build !linux

package ir

func makeLarge[T any](length int) []T { return make([]T, length) }
