//! Stands in for the NDK's static unwinder, which Rust's library refers to even when a panic aborts.

/// `_URC_END_OF_STACK`: a panic's backtrace is empty. Android's own crash report has the real one.
#[unsafe(no_mangle)]
extern "C" fn _Unwind_Backtrace() -> std::ffi::c_int {
    5
}

/// These are reached only if a foreign exception unwinds into Rust, which ends the process in any case.
macro_rules! never_called {
    ($($name:ident)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name() -> ! {
            std::process::abort()
        }
    )*};
}

never_called! {
    _Unwind_FindEnclosingFunction _Unwind_GetCFA _Unwind_GetDataRelBase _Unwind_GetIP _Unwind_GetIPInfo
    _Unwind_GetLanguageSpecificData _Unwind_GetRegionStart _Unwind_GetTextRelBase _Unwind_Resume _Unwind_SetGR
    _Unwind_SetIP
}
