@cell = global ptr null

define ptr @swap(ptr %new) {
  %old = load ptr, ptr @cell
  store ptr %new, ptr @cell
  ret ptr %old
}
