#![no_std]

extern "C" {
    static mut level: i32;
}

#[no_mangle]
#[inline(never)]
pub extern "C" fn work() -> i32 {
    static mut LAST: i32 = 0;
    unsafe { core::ptr::write_volatile(&raw mut LAST, level) };
    0
}
