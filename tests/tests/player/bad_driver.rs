//! A Vulkan driver that passes everything on to the one in `REAL_DRIVER`, but fails when it is given work: `FAULT=crash`
//! ends the process, and anything else loses the device.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::mem::transmute;
use std::sync::OnceLock;

type Address = *const c_void;
type Lookup = unsafe extern "C" fn(Address, *const c_char) -> Address;

const DEVICE_LOST: c_int = -4;
static DEVICE_LOOKUP: OnceLock<Lookup> = OnceLock::new();

unsafe extern "C" {
    fn dlopen(path: *const c_char, flags: c_int) -> Address;
    fn dlsym(library: Address, name: *const c_char) -> Address;
}

fn real(name: &CStr) -> Address {
    let path = CString::new(std::env::var("REAL_DRIVER").unwrap()).unwrap();
    unsafe { dlsym(dlopen(path.as_ptr(), 1), name.as_ptr()) }
}

extern "C" fn submit() -> c_int {
    if std::env::var("FAULT").is_ok_and(|fault| fault == "crash") {
        std::process::abort();
    }
    DEVICE_LOST
}

unsafe extern "C" fn device_lookup(device: Address, name: *const c_char) -> Address {
    unsafe {
        if CStr::from_ptr(name) == c"vkQueueSubmit" { submit as Address } else { DEVICE_LOOKUP.wait()(device, name) }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn vk_icdGetInstanceProcAddr(instance: Address, name: *const c_char) -> Address {
    unsafe {
        let found = transmute::<Address, Lookup>(real(c"vk_icdGetInstanceProcAddr"))(instance, name);
        if CStr::from_ptr(name) != c"vkGetDeviceProcAddr" || found.is_null() {
            return found;
        }
        DEVICE_LOOKUP.get_or_init(|| transmute::<Address, Lookup>(found));
        device_lookup as Address
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn vk_icdNegotiateLoaderICDInterfaceVersion(version: *mut u32) -> c_int {
    type Negotiate = unsafe extern "C" fn(*mut u32) -> c_int;
    unsafe { transmute::<Address, Negotiate>(real(c"vk_icdNegotiateLoaderICDInterfaceVersion"))(version) }
}
