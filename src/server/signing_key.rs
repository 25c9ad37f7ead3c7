//! Gives a server the key that signs its tokens, on a thread of its own: a new one takes longer than all else in a start.

use std::{
    sync::{Arc, OnceLock},
    thread::{self, JoinHandle},
};

use anyhow::{Context, Result, ensure};

use super::directory::{Directory, SIGNING_KEY, write_private};
use crate::{
    cloud::{key_pair::KeyPair, tokens::SigningKey, user_key},
    text::warn,
};

/// Awaited even if the start fails, since a process that exits while aws-lc is at work may abort.
pub struct KeyLoader(Option<JoinHandle<()>>);

impl KeyLoader {
    /// Takes the folder's key, or else gives the folder the user's. `holder` tells this folder from all others.
    pub fn start(directory: &Directory, holder: Vec<u8>, slot: Arc<OnceLock<SigningKey>>) -> Result<Self> {
        let parse = |pem: String| {
            let pair = KeyPair::from_pem(&pem)?;
            ensure!(pair.is_rsa(), "not an RSA key");
            Ok(pair)
        };
        let kept =
            directory.read(SIGNING_KEY)?.map(parse).transpose().with_context(|| directory.damaged(SIGNING_KEY))?;
        let path = directory.file(SIGNING_KEY);
        let store = move || {
            let pair = user_key::get();
            if let Err(error) = write_private(&path, pair.to_pem()) {
                warn(&format!("{error:#}; tokens will not outlive this run"));
            }
            pair
        };
        Ok(Self(Some(thread::spawn(move || drop(slot.set(SigningKey::new(kept.unwrap_or_else(store), &holder)))))))
    }

    pub fn wait(&mut self) {
        let _ = self.0.take().map(JoinHandle::join);
    }
}

impl Drop for KeyLoader {
    fn drop(&mut self) {
        self.wait();
    }
}
