// Calls through dyn, closures and function pointers. It needs nothing but the C library.

#![no_std]
#![no_main]

extern crate alloc;

use alloc::{boxed::Box, vec::Vec};
use core::alloc::{GlobalAlloc, Layout};
use core::hint::black_box;

extern "C" {
    fn malloc(size: usize) -> *mut u8;
    fn free(block: *mut u8);
    fn abort() -> !;
}

struct Heap;

unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 { malloc(layout.size()) }
    unsafe fn dealloc(&self, block: *mut u8, _: Layout) { free(block) }
}

#[global_allocator]
static HEAP: Heap = Heap;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! { unsafe { abort() } }

// The library was compiled to unwind, though this program never does.
#[no_mangle]
extern "C" fn rust_eh_personality() {}

trait Named { fn name(&self) -> usize; }
trait Counted { fn count(&self) -> usize; }
trait Shape: Named + Counted {
    fn grow(&mut self);
    fn twice(&mut self) { self.grow(); self.grow() }
}

struct Square(usize);
struct Path(Vec<usize>);

impl Named for Square { fn name(&self) -> usize { 1 } }
impl Named for Path { fn name(&self) -> usize { 2 } }
impl Counted for Square { fn count(&self) -> usize { self.0 } }
impl Counted for Path { fn count(&self) -> usize { self.0.len() } }
impl Shape for Square { fn grow(&mut self) { self.0 += 1 } }
impl Shape for Path { fn grow(&mut self) { self.0.push(1) } }

#[inline(never)]
fn shapes() {
    let mut shapes: Vec<Box<dyn Shape>> = Vec::new();
    shapes.push(Box::new(Square(1)));
    shapes.push(Box::new(Path(Vec::new())));
    for shape in black_box(&mut shapes) {
        shape.twice();
        let counted: &dyn Counted = black_box(&**shape as &dyn Counted);
        black_box(shape.name() + counted.count());
    }
    let (square, path) = (Square(2), Path(Vec::new()));
    let either: &dyn Shape = if black_box(true) { &square } else { &path };
    black_box(if black_box(false) { either.name() } else { either.count() });
}

// The optimiser may make these two one function.
fn same_number(number: usize) -> usize { number }
fn same_cell(cell: &usize) -> &usize { cell }

#[inline(never)]
fn closures() {
    let mut total = 0;
    black_box(&mut (|step| total += step) as &mut dyn FnMut(usize))(2);
    let owned = Box::new(total);
    black_box(black_box(Box::new(move || *owned) as Box<dyn FnOnce() -> usize>)());
    for function in black_box([same_number as fn(usize) -> usize, |number| number + 1]) { black_box(function(total)); }
    black_box(*black_box(same_cell as fn(&usize) -> &usize)(&total));
}

#[no_mangle]
extern "C" fn main() -> i32 {
    shapes();
    closures();
    0
}
