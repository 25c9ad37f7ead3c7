//! The keys of a start: the RSA key in the user's cache folder, and the CA's.

use std::{
    fs::{self, File, Permissions},
    os::unix::fs::PermissionsExt,
    path::Path,
    time::{Duration, SystemTime},
};

use tempfile::TempDir;

use crate::support::{
    Azure, Client, group,
    process::{Served, armlet, succeeds},
};

fn key_of_a_run(home: &Path) -> String {
    let script = r#"read -rd '' key < "$ARMLET_DIR/signing.key"; echo "$key""#;
    succeeds(armlet(&["exec", "--", "/bin/bash", "-c", script]).env("HOME", home))
}

#[test]
fn a_user_keeps_one_private_key_and_shares_it_with_nobody() {
    let (home, other_home) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let (key, cached) = (key_of_a_run(home.path()), home.path().join(".cache/armlet/signing.key"));
    assert_eq!((key_of_a_run(home.path()), fs::read_to_string(&cached).unwrap()), (key.clone(), key.clone()));
    assert_eq!(fs::metadata(&cached).unwrap().permissions().mode() & 0o777, 0o600);
    assert_ne!(key_of_a_run(other_home.path()), key);
}

#[test]
fn a_cached_key_that_is_readable_old_or_damaged_is_replaced() {
    let home = TempDir::new().unwrap();
    let (mut key, cached) = (key_of_a_run(home.path()), home.path().join(".cache/armlet/signing.key"));
    let spoilers: [fn(&Path); 3] = [
        |path| fs::set_permissions(path, Permissions::from_mode(0o640)).unwrap(),
        |path| File::open(path).unwrap().set_modified(SystemTime::now() - Duration::from_secs(25 * 3600)).unwrap(),
        |path| fs::write(path, "-----BEGIN PRIVATE KEY-----").unwrap(),
    ];
    for spoil in spoilers {
        spoil(&cached);
        let earlier = std::mem::replace(&mut key, key_of_a_run(home.path()));
        assert_ne!(key, earlier);
        assert_eq!(fs::read_to_string(&cached).unwrap(), key);
    }
}

#[test]
fn one_emulator_refuses_the_tokens_of_another() {
    let (first, second) = (Azure::new(), Azure::new());
    let stray = Client { url: second.url.clone(), token: first.token.clone(), agent: second.agent.clone() };
    stray.get(&group("g")).refused(401, "InvalidAuthenticationToken");
}

#[test]
fn a_folder_keeps_its_ca_key_of_any_kind_that_armlet_has_made() {
    for algorithm in [&rcgen::PKCS_ECDSA_P256_SHA256, &rcgen::PKCS_ECDSA_P384_SHA384] {
        let (home, key) = (TempDir::new().unwrap(), rcgen::KeyPair::generate_for(algorithm).unwrap().serialize_pem());
        fs::create_dir(home.path().join(".armlet")).unwrap();
        fs::write(home.path().join(".armlet/ca.key"), &key).unwrap();
        let served = Served::start_in(home, &[]);
        served.get(&format!("{}/subscriptions", served.ready["https_url"].as_str().unwrap())).ok();
        assert_eq!(served.read(".armlet/ca.key"), key);
    }
}
