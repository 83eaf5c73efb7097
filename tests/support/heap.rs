//! An allocator that counts each thread's heap, and can refuse its requests.

#![allow(dead_code, reason = "tests and benchmarks each use a part")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

struct Metered;

#[global_allocator]
static ALLOCATOR: Metered = Metered;

thread_local! {
    static LIVE: Cell<isize> = const { Cell::new(0) };
    static PEAK: Cell<isize> = const { Cell::new(0) };
    static REQUESTS: Cell<usize> = const { Cell::new(0) };
    static REFUSED: Cell<usize> = const { Cell::new(usize::MAX) };
    static REFUSED_SIZE: Cell<isize> = const { Cell::new(isize::MAX) };
}

/// What some work asked of the heap.
#[derive(Clone, Copy, Debug)]
pub struct Heap {
    /// The most bytes that it held at once. A reallocation counts by the change in size.
    pub peak: usize,
    /// The bytes that it still held at the end.
    pub kept: isize,
    pub requests: usize,
}

pub fn measure<R>(work: impl FnOnce() -> R) -> (R, Heap) {
    let (live, requests) = (LIVE.get(), REQUESTS.get());
    PEAK.set(live);
    let result = work();
    (
        result,
        Heap {
            peak: (PEAK.get() - live) as usize,
            kept: LIVE.get() - live,
            requests: REQUESTS.get() - requests,
        },
    )
}

/// Runs `work` and refuses its request number `refused`, counted from 0.
pub fn refusing<R>(refused: usize, work: impl FnOnce() -> R) -> R {
    REFUSED.set(REQUESTS.get() + refused);
    let result = work();
    REFUSED.set(usize::MAX);
    result
}

/// Refuses this thread's next request for a multiple of `bytes` more, as a table's is.
pub fn refuse_next_of(bytes: isize) {
    REFUSED_SIZE.set(bytes);
}

#[inline]
fn request(growth: isize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    if REQUESTS.replace(REQUESTS.get() + 1) == REFUSED.get()
        || growth > 0 && growth % REFUSED_SIZE.get() == 0
    {
        REFUSED_SIZE.set(isize::MAX);
        return std::ptr::null_mut();
    }
    let pointer = allocate();
    if !pointer.is_null() {
        LIVE.set(LIVE.get() + growth);
        PEAK.set(PEAK.get().max(LIVE.get()));
    }
    pointer
}

// SAFETY: each call is handed to `System` unchanged, or fails with a null pointer.
unsafe impl GlobalAlloc for Metered {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        request(layout.size() as isize, || unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        request(layout.size() as isize, || unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        request(size as isize - layout.size() as isize, || unsafe {
            System.realloc(pointer, layout, size)
        })
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE.set(LIVE.get() - layout.size() as isize);
        unsafe { System.dealloc(pointer, layout) }
    }
}
