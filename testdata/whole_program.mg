alloc.whole_program().
