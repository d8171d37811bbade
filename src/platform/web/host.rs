//! Calls between the runtime and the page's script, `page/site/runtime.js`. Each way, a call is JSON.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::io;

use serde::Serialize;
use serde::de::DeserializeOwned;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Returns the length of the reply, which `take_reply` then copies.
    fn call_page(call: *const u8, call_length: usize, bytes: *const u8, bytes_length: usize) -> usize;
    fn take_reply(into: *mut u8);
    pub safe fn milliseconds() -> f64;
}

/// The first byte of a reply, unless the rest is the message of an error.
const DONE: u8 = 0;

type Answerer = Box<dyn Fn(&str) -> Result<String, String>>;
type SoundSource = Box<dyn FnMut(&mut [f32])>;

thread_local! {
    static ANSWERER: RefCell<Option<Answerer>> = RefCell::default();
    static SOUND: RefCell<Option<SoundSource>> = RefCell::default();
}

/// Calls one of the page's functions with `arguments`, a tuple or an array, and then `bytes`.
pub fn call_with_bytes(name: &str, arguments: impl Serialize, bytes: &[u8]) -> io::Result<Vec<u8>> {
    let call = serde_json::to_vec(&(name, arguments))?;
    // SAFETY: the page reads only the two slices, and writes as many bytes as it has said.
    let mut reply = unsafe {
        let mut reply = vec![0; call_page(call.as_ptr(), call.len(), bytes.as_ptr(), bytes.len())];
        take_reply(reply.as_mut_ptr());
        reply
    };
    match reply.remove(0) {
        DONE => Ok(reply),
        _ => Err(io::Error::other(String::from_utf8_lossy(&reply))),
    }
}

pub fn call<T: DeserializeOwned>(name: &str, arguments: impl Serialize) -> io::Result<T> {
    Ok(serde_json::from_slice(&call_with_bytes(name, arguments, &[])?)?)
}

/// `answer` is given each of the page's requests, between frames.
pub fn answer_with(answer: impl Fn(&str) -> Result<String, String> + 'static) {
    ANSWERER.set(Some(Box::new(answer)));
}

/// `fill` is asked for left and right samples in turn, between frames.
pub fn play_from(fill: impl FnMut(&mut [f32]) + 'static) {
    SOUND.set(Some(Box::new(fill)));
}

#[unsafe(no_mangle)]
extern "C" fn gloam_answer() {
    let request = call_with_bytes("request", [(); 0], &[]).unwrap_or_default();
    let request = String::from_utf8_lossy(&request);
    let (name, text) = match ANSWERER.with_borrow(|answer| Some(answer.as_ref()?(&request))) {
        Some(Ok(json)) => ("answer", json),
        Some(Err(cause)) => ("refuse", cause),
        None => return,
    };
    let _ = call_with_bytes(name, [(); 0], text.as_bytes());
}

#[unsafe(no_mangle)]
extern "C" fn gloam_mix(frames: usize) {
    let mut samples = vec![0.0; 2 * frames];
    SOUND.with_borrow_mut(|fill| fill.as_mut().map(|fill| fill(&mut samples)));
    let bytes: Vec<u8> = samples.into_iter().flat_map(f32::to_le_bytes).collect();
    let _ = call_with_bytes("samples", [(); 0], &bytes);
}
