//! Access keys and passwords.

use base64::{Engine, prelude::BASE64_STANDARD};
use ring::rand::{SecureRandom, SystemRandom};

/// In base64. It is random, since no key comes from the seed.
pub fn new_key(bytes: usize) -> String {
    let mut key = vec![0; bytes];
    SystemRandom::new().fill(&mut key).expect("the system has a random number generator");
    BASE64_STANDARD.encode(key)
}
