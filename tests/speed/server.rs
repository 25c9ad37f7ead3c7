//! The two servers as processes, and calls to them.

use std::{
    env, fs,
    io::{Read, Write},
    net::{TcpListener, TcpStream},
    path::Path,
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::bare;

pub const SUBSCRIPTION: &str = "/subscriptions/00000000-0000-0000-0000-000000000000";
pub const LEAST_HEAD: &str = "content-type: application/json; charset=utf-8";
pub const VERSION: &str = "api-version=2024-07-01";
pub const PUBLIC_IP: &str =
    r#"{"location":"eastus","sku":{"name":"Standard"},"properties":{"publicIPAllocationMethod":"Static"}}"#;
const ROOMY_PROFILE: &str =
    "{ version: 1, extends: azure-public, quotas: [{ cores: 10000000, public_ips: 10000000 }] }";

pub struct Server {
    child: Child,
    pub port: u16,
    pub tls_port: u16,
    pub token: String,
    pub started: Instant,
    agent: ureq::Agent,
}

pub fn armlet() -> Command {
    Command::new(env::var_os("ARMLET_BINARY").unwrap_or(env!("CARGO_BIN_EXE_armlet").into()))
}

pub fn public_ips(group: usize) -> String {
    format!("{SUBSCRIPTION}/resourceGroups/group-{group}/providers/Microsoft.Network/publicIPAddresses")
}

impl Server {
    pub fn bare(folder: &Path, head: &str, body: &str) -> Result<Self> {
        Self::start_bare(folder, &format!("{head}\n\n{body}"), false)
    }

    /// Its plain port is a proxy.
    pub fn bare_with_tls(folder: &Path, head: &str, body: &str) -> Result<Self> {
        Self::start_bare(folder, &format!("{head}\n\n{body}"), true)
    }

    fn start_bare(folder: &Path, answer: &str, has_tls: bool) -> Result<Self> {
        fs::write(folder.join("answer"), answer)?;
        Self::start(|port, tls_port| {
            let mut command = Command::new(env::current_exe()?);
            command.env(bare::ANSWER, folder.join("answer")).env(bare::PORT, port.to_string());
            command.envs(has_tls.then(|| (bare::TLS_PORT, tls_port.to_string())));
            Ok(command)
        })
    }

    pub fn armlet(folder: &Path) -> Result<Self> {
        Self::on_profile(folder, ROOMY_PROFILE)
    }

    /// Takes the text of a profile's file.
    pub fn on_profile(folder: &Path, profile: &str) -> Result<Self> {
        fs::write(folder.join("profile.yaml"), profile)?;
        Self::start(|port, tls_port| {
            let mut command = armlet();
            command.current_dir(folder).args(["serve", "--profile", "profile.yaml", "--log", "off"]);
            command.args(["--http-port", &port.to_string(), "--https-port", &tls_port.to_string()]);
            Ok(command)
        })
    }

    /// armlet, signed in, with so many groups of 1,000 public IPs.
    pub fn filled(groups: usize) -> Result<(Self, TempDir)> {
        let folder = TempDir::new()?;
        let mut armlet = Self::armlet(folder.path())?;
        armlet.sign_in()?;
        for group in 0..groups {
            armlet.put(&format!("{SUBSCRIPTION}/resourceGroups/group-{group}"), &json!({ "location": "eastus" }))?;
            for number in 0..1000 {
                armlet.send("PUT", &format!("{}/ip-{number}?{VERSION}", public_ips(group)), PUBLIC_IP)?;
            }
        }
        Ok((armlet, folder))
    }

    /// Returns once the server has answered.
    fn start(command: impl FnOnce(u16, u16) -> Result<Command>) -> Result<Self> {
        let [port, tls_port] = [TcpListener::bind("127.0.0.1:0")?, TcpListener::bind("127.0.0.1:0")?]
            .map(|listener| listener.local_addr().map_or(0, |address| address.port()));
        let agent = ureq::Agent::config_builder().proxy(None).http_status_as_error(false).build().into();
        let (mut command, started) = (command(port, tls_port)?, Instant::now());
        let server = Self {
            child: command.stdout(Stdio::null()).spawn()?,
            port,
            tls_port,
            token: String::new(),
            started,
            agent,
        };
        let mut stream = loop {
            match TcpStream::connect(("127.0.0.1", port)) {
                Ok(stream) => break stream,
                Err(error) => ensure!(started.elapsed() < Duration::from_secs(10), "the server did not start: {error}"),
            }
            std::thread::sleep(Duration::from_micros(50));
        };
        stream.write_all(b"GET /_armlet/health HTTP/1.1\r\nhost: localhost\r\n\r\n")?;
        let mut status = [0; 12];
        stream.read_exact(&mut status)?;
        ensure!(status.ends_with(b"200"), "the first answer was {}", String::from_utf8_lossy(&status));
        Ok(server)
    }

    pub fn sign_in(&mut self) -> Result<()> {
        self.sign_in_as("22222222-2222-2222-2222-222222222222")
    }

    pub fn sign_in_as(&mut self, client: &str) -> Result<()> {
        let form = format!(
            "grant_type=client_credentials&client_id={client}&client_secret=secret&scope=https://management.azure.com/.default"
        );
        self.token.clear();
        let answer: Value = serde_json::from_str(&self.send("POST", "/example.com/oauth2/v2.0/token", &form)?)?;
        self.token = answer["access_token"].as_str().context("no token")?.into();
        Ok(())
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}{path}", self.port)
    }

    pub fn send(&self, method: &str, path: &str, body: &str) -> Result<String> {
        let mut request = http::Request::builder().method(method).uri(self.url(path));
        if !self.token.is_empty() {
            request = request.header("authorization", format!("Bearer {}", self.token));
        }
        let mut answer = self.agent.run(request.body(body)?)?;
        let text = answer.body_mut().with_config().limit(u64::MAX).read_to_string()?;
        ensure!(answer.status().is_success(), "{method} {path}: {text}");
        Ok(text)
    }

    pub fn get(&self, path: &str) -> Result<String> {
        self.send("GET", path, "")
    }

    /// The headers of a GET's answer, but for those that any server makes.
    pub fn head_of(&self, path: &str) -> Result<String> {
        let answer = self.agent.get(self.url(path)).header("authorization", format!("Bearer {}", self.token)).call()?;
        let own = answer.headers().iter().filter(|(name, _)| !matches!(name.as_str(), "date" | "content-length"));
        Ok(own.map(|(name, value)| Ok(format!("{name}: {}", value.to_str()?))).collect::<Result<Vec<_>>>()?.join("\n"))
    }

    pub fn put(&self, id: &str, body: &Value) -> Result<()> {
        self.send("PUT", &format!("{id}?{VERSION}"), &body.to_string()).map(drop)
    }

    pub fn milliseconds_since_start(&self) -> f64 {
        self.started.elapsed().as_secs_f64() * 1e3
    }

    pub fn resident_mebibytes(&self) -> Result<f64> {
        self.mebibytes("VmRSS:")
    }

    /// A line of `/proc/PID/status`.
    pub fn mebibytes(&self, key: &str) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id()))?;
        let kibibytes = status.split_whitespace().skip_while(|word| *word != key).nth(1).context("no such figure")?;
        Ok(kibibytes.parse::<f64>()? / 1024.0)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
