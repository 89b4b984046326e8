//! A lock that tells other editors that a bundle is in use. The system lets go of it when its process ends.

use std::fs::{File, TryLockError};
use std::path::PathBuf;

use curtain_shared::disk::not_written;
use curtain_shared::error::Error;

use crate::document::bundle::{Bundle, removed};

pub struct Claim {
    pub bundle: Bundle,
    lock: File,
    lock_file: PathBuf,
}

impl Claim {
    /// There is none to be had while another editor has the bundle.
    pub fn try_new(bundle: &Bundle) -> Result<Option<Self>, Error> {
        let lock_file = bundle.list_file.with_extension("lock");
        let failed = |error: std::io::Error| not_written(&lock_file, &error);
        if let Some(folder) = lock_file.parent() {
            std::fs::create_dir_all(folder).map_err(failed)?;
        }
        let lock = File::create(&lock_file).map_err(failed)?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => Ok(None),
            // On a file system without locks, recovery still serves one editor at a time.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Some(Self { bundle: bundle.clone(), lock, lock_file })),
        }
    }

    pub fn remove_bundle(self) -> Result<(), Error> {
        self.bundle.remove()?;
        removed(&self.lock_file, std::fs::remove_file(&self.lock_file))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        // Closing alone would leave it locked while a program that is being started still shares the file.
        _ = self.lock.unlock();
    }
}
