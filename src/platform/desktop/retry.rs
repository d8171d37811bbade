//! Waits out the brief locks that virus scanners and editors hold on files.

use std::io;
use std::thread::sleep;
use std::time::Duration;

const WAITS_MS: [u64; 5] = [5, 10, 20, 40, 80];
/// Windows's codes for denied access, which a file that is being replaced gives, a sharing violation and a lock.
const WINDOWS_LOCK_CODES: [i32; 3] = [5, 32, 33];

pub fn retry_while_locked<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for wait in WAITS_MS {
        match attempt() {
            Err(error) if is_locked(&error) => sleep(Duration::from_millis(wait)),
            outcome => return outcome,
        }
    }
    attempt()
}

fn is_locked(error: &io::Error) -> bool {
    let has_lock_code = error.raw_os_error().is_some_and(|code| WINDOWS_LOCK_CODES.contains(&code));
    error.kind() == io::ErrorKind::ResourceBusy || (cfg!(windows) && has_lock_code)
}
