//! Makes rustc's WebAssembly module usable by a page: writes `wayfare_bg.wasm`, and `wayfare.js` to call it through.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { return Err("usage: wayfare-web-binder MODULE FOLDER".into()) };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("wayfare").web(true)?.typescript(true).remove_producers_section(true);
    Ok(bindgen.generate(folder)?)
}
