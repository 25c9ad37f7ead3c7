pub mod bodies;
pub mod process;

use std::{io::Write, path::Path};

use armlet::{Builder, Emulator};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};
use tempfile::NamedTempFile;
use ureq::{
    Agent,
    config::ConfigBuilder,
    tls::{Certificate, RootCerts, TlsConfig},
    typestate::AgentScope,
};

pub const SUBSCRIPTION: &str = "/subscriptions/00000000-0000-0000-0000-000000000000";

pub fn group(name: &str) -> String {
    format!("{SUBSCRIPTION}/resourceGroups/{name}")
}

/// A path in the group `g`, such as `network("virtualNetworks/v")`.
pub fn network(path: &str) -> String {
    format!("{}/providers/Microsoft.Network/{path}", group("g"))
}

pub fn compute(path: &str) -> String {
    format!("{}/providers/Microsoft.Compute/{path}", group("g"))
}

/// Any of Microsoft's types in the group `g`, such as `url("Cache/redis/r", "2023-08-01")`.
pub fn url(path: &str, version: &str) -> String {
    format!("{}/providers/Microsoft.{path}?api-version={version}", group("g"))
}

pub fn in_group(id: &str, name: &str) -> String {
    id.replace("/resourceGroups/g/", &format!("/resourceGroups/{name}/"))
}

pub fn file(text: impl AsRef<[u8]>) -> NamedTempFile {
    let mut file = tempfile::Builder::new().suffix(".yaml").tempfile().unwrap();
    file.write_all(text.as_ref()).unwrap();
    file
}

pub fn path_of(file: &NamedTempFile) -> &str {
    file.path().to_str().unwrap()
}

/// Gives the same values on every run, so no failure needs saving to a file.
pub fn seeded_runner(seed: u64) -> TestRunner {
    TestRunner::new(Config {
        cases: 1000,
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        ..Config::default()
    })
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: http::HeaderMap,
    pub text: String,
    pub body: Value,
}

impl Answer {
    #[track_caller]
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).unwrap_or_else(|| panic!("no {name} in {self:?}")).to_str().unwrap()
    }

    #[track_caller]
    pub fn ok(self) -> Value {
        assert!(self.status < 300, "{} {}", self.status, self.text);
        self.body
    }

    /// Returns the message.
    #[track_caller]
    pub fn refused(&self, status: u16, code: &str) -> String {
        assert_eq!((self.status, self.body["error"]["code"].as_str()), (status, Some(code)), "{}", self.text);
        self.body["error"]["message"].as_str().unwrap().to_owned()
    }
}

/// Each element's value at a key, or at a JSON pointer.
pub fn each<'a>(list: &'a Value, key: &str) -> Vec<&'a str> {
    let pick = |item: &'a Value| item.pointer(key).unwrap_or(&item[key]).as_str().unwrap();
    list.as_array().into_iter().flatten().map(pick).collect()
}

pub fn agent(ca_file: &Path) -> ConfigBuilder<AgentScope> {
    let authority = Certificate::from_pem(&std::fs::read(ca_file).unwrap()).unwrap();
    let tls = TlsConfig::builder()
        .unversioned_rustls_crypto_provider(rustls::crypto::aws_lc_rs::default_provider().into())
        .root_certs(RootCerts::new_with_certs(&[authority]));
    Agent::config_builder().proxy(None).http_status_as_error(false).max_redirects(0).tls_config(tls.build())
}

/// Speaks to one emulator, signed in.
pub struct Client {
    pub url: String,
    pub token: String,
    pub agent: Agent,
}

impl Client {
    /// Sends exactly what it is given.
    pub fn try_raw(
        &self,
        method: &str,
        target: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Result<Answer, ureq::Error> {
        let url = if target.starts_with('/') { format!("{}{target}", self.url) } else { target.into() };
        let request =
            headers.iter().fold(http::Request::builder(), |request, (name, value)| request.header(*name, *value));
        let request = request.method(method).uri(url.replace(' ', "%20"));
        let response = match method {
            "GET" | "HEAD" | "DELETE" => self.agent.run(request.body(()).unwrap())?,
            _ => self.agent.run(request.body(body).unwrap())?,
        };
        let (parts, mut body) = response.into_parts();
        let text = body.with_config().limit(u64::MAX).read_to_string()?;
        Ok(Answer {
            status: parts.status.as_u16(),
            headers: parts.headers,
            body: serde_json::from_str(&text).unwrap_or_default(),
            text,
        })
    }

    pub fn raw(&self, method: &str, target: &str, headers: &[(&str, &str)], body: &[u8]) -> Answer {
        self.try_raw(method, target, headers, body).unwrap()
    }

    /// Adds the token and, unless there is one, a recent api-version.
    pub fn try_send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &Value,
    ) -> Result<Answer, ureq::Error> {
        let version = match path.to_lowercase() {
            path if path.contains("/microsoft.compute/disks") => "2024-03-02",
            path if path.contains("/providers/microsoft.compute/") => "2024-07-01",
            path if path.contains("/providers/microsoft.network/") => "2024-05-01",
            path if path.contains("/providers/microsoft.storage/") => "2023-05-01",
            _ => "2018-05-01",
        };
        let target = match (path.contains("api-version="), path.contains('?')) {
            (true, _) => path.into(),
            (false, has_query) => format!("{path}{}api-version={version}", if has_query { '&' } else { '?' }),
        };
        let bearer = format!("Bearer {}", self.token);
        let body = if body.is_null() { String::new() } else { body.to_string() };
        self.try_raw(method, &target, &[&[("authorization", &*bearer)], headers].concat(), body.as_bytes())
    }

    pub fn send(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &Value) -> Answer {
        self.try_send(method, path, headers, body).unwrap()
    }

    pub fn get(&self, path: &str) -> Answer {
        self.send("GET", path, &[], &Value::Null)
    }

    pub fn put(&self, path: &str, body: Value) -> Answer {
        self.send("PUT", path, &[], &body)
    }

    pub fn patch(&self, path: &str, body: Value) -> Answer {
        self.send("PATCH", path, &[], &body)
    }

    pub fn post(&self, path: &str, body: Value) -> Answer {
        self.send("POST", path, &[], &body)
    }

    pub fn delete(&self, path: &str) -> Answer {
        self.send("DELETE", path, &[], &Value::Null)
    }

    /// Writes a resource, and reads it back.
    #[track_caller]
    pub fn make(&self, path: &str, body: Value) -> Value {
        self.put(path, body).ok();
        self.get(path).ok()
    }

    #[track_caller]
    pub fn properties(&self, path: &str) -> Value {
        self.get(path).ok()["properties"].take()
    }

    #[track_caller]
    pub fn names(&self, list: &str) -> Vec<String> {
        each(&self.get(list).ok()["value"], "name").into_iter().map(String::from).collect()
    }

    /// What the status of the operation that an answer started says now.
    #[track_caller]
    pub fn status_of(&self, accepted: &Answer) -> Value {
        self.get(accepted.header("azure-asyncoperation")).ok()
    }

    #[track_caller]
    pub fn state(&self, path: &str) -> Value {
        self.properties(path)["provisioningState"].take()
    }

    /// A token for ARM, as this client.
    #[track_caller]
    pub fn sign_in(&self, client_id: &str) -> Answer {
        let form = format!(
            "grant_type=client_credentials&client_id={client_id}&client_secret=s3cr3t&resource=https://management.azure.com/"
        );
        self.raw("POST", "/common/oauth2/token", &[], form.as_bytes())
    }

    pub fn signed_in_as(&self, client_id: &str) -> Self {
        let token = self.sign_in(client_id).ok()["access_token"].as_str().unwrap().into();
        Self { url: self.url.clone(), token, agent: self.agent.clone() }
    }

    pub fn add_group(&self, name: &str) {
        self.put(&group(name), json!({ "location": "eastus" })).ok();
    }

    /// The network `v`, with the subnet `a`. Returns the subnet's id.
    pub fn add_subnet(&self) -> String {
        self.put(&network("virtualNetworks/v"), bodies::vnet(&[("a", "10.0.0.0/24")])).ok();
        network("virtualNetworks/v/subnets/a")
    }

    /// A VM of this name, with an interface of the same name in the subnet `a`.
    pub fn add_vm(&self, name: &str, changes: Value) -> Answer {
        let nic = network(&format!("networkInterfaces/{name}"));
        self.put(&nic, bodies::nic(json!({}))).ok();
        self.put(&compute(&format!("virtualMachines/{name}")), bodies::with(bodies::vm(&nic), changes))
    }

    pub fn control(&self, method: &str, path: &str, body: Value) -> Answer {
        self.raw(method, &format!("/_armlet/{path}"), &[], body.to_string().as_bytes())
    }

    pub fn imds(&self, path: &str) -> Answer {
        self.raw("GET", &format!("/metadata/{path}"), &[("metadata", "true")], b"")
    }
}

pub struct Azure {
    pub emulator: Emulator,
    client: Client,
}

impl Azure {
    /// Today's public cloud, with the group `g` in eastus.
    pub fn new() -> Self {
        Self::with_group(Emulator::builder())
    }

    pub fn with_group(builder: Builder) -> Self {
        let azure = Self::empty(builder);
        azure.add_group("g");
        azure
    }

    pub fn on(profile: &str) -> Self {
        Self::with_group(Emulator::builder().profile(profile))
    }

    /// On a profile of the test's own.
    pub fn custom(yaml: &str) -> Self {
        Self::on(path_of(&file(yaml)))
    }

    /// Operations take their time, and only the test moves the clock.
    pub fn slow() -> Self {
        Self::with_group(Emulator::builder().timing(armlet::Timing::Realistic).manual_clock())
    }

    /// With a stopped clock.
    pub fn still() -> Self {
        Self::with_group(Emulator::builder().manual_clock())
    }

    /// A built-in scenario or a file, with a stopped clock.
    pub fn playing(scenario: &str) -> Self {
        Self::empty(Emulator::builder().scenario(scenario).manual_clock())
    }

    pub fn scripted(yaml: &str) -> Self {
        Self::playing(path_of(&file(yaml)))
    }

    /// Adds the fault `f`.
    #[track_caller]
    pub fn fault(&self, when: &str, then: &str) {
        self.emulator.add_fault(&format!("name: f\nwhen: {{ {when} }}\nthen: {then}")).unwrap();
    }

    /// The reason that the journal gives for the last call.
    #[track_caller]
    pub fn why(&self) -> String {
        self.emulator.journal("last: 1").unwrap()[0]["why"].as_str().unwrap_or_default().into()
    }

    /// The verdict, which must have failed.
    #[track_caller]
    pub fn failure(&self) -> String {
        self.emulator.verify().unwrap_err().to_string()
    }

    pub fn empty(builder: Builder) -> Self {
        Self::of(builder.start().unwrap())
    }

    pub fn of(emulator: Emulator) -> Self {
        let client = Client {
            url: emulator.http_url().into(),
            token: emulator.token(),
            agent: agent(emulator.ca_file()).build().into(),
        };
        Self { emulator, client }
    }

    pub fn wait(&self, seconds: u64) {
        self.emulator.advance(std::time::Duration::from_secs(seconds));
    }
}

impl std::ops::Deref for Azure {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

/// Checks a document against a part of a JSON Schema or an OpenAPI document.
pub fn conforms(value: &Value, schema: &Value, pointer: &str) -> Result<(), String> {
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    compiler.add_resource("urn:schema", schema.clone()).unwrap();
    let index = compiler.compile(&format!("urn:schema#{pointer}"), &mut schemas).unwrap();
    schemas.validate(value, index).map_err(|error| format!("{error:#}"))
}

/// Requires a generated file of the repository to be current. `UPDATE_DOCS=1` rewrites it.
#[track_caller]
pub fn assert_generated(path: &str, expected: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, expected).unwrap();
    }
    assert!(
        std::fs::read_to_string(&path).unwrap() == expected,
        "{} is stale; run `UPDATE_DOCS=1 cargo test`",
        path.display()
    );
}
