use crate::harness::{case::Case, packages::Package};

pub const GO: Package = Package::new("go-nocgo", "1.26.3");

pub fn cases() -> Vec<Case> {
    Vec::new()
}
