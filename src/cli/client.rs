//! Speaks to the emulator that is running in a folder.

use std::{path::Path, time::Duration};

use anyhow::{Context, Result, bail};
use http::Response;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use ureq::{Agent, Body};
use uuid::Uuid;

use crate::{azure::json::Json, control::world::CloudFacts, server::directory::Ready};

pub struct Client {
    pub ready: Ready,
    /// The one that its calls to the control API are held to.
    pub subscription: Option<Uuid>,
    agent: Agent,
}

impl Client {
    pub fn find(directory: &Path) -> Result<Self> {
        // The user's shell may well name armlet itself as its proxy.
        let settings = Agent::config_builder()
            .proxy(None)
            .allow_non_standard_methods(true)
            .http_status_as_error(false)
            .timeout_global(Some(Duration::from_secs(60)));
        Ok(Self { ready: Ready::read(directory)?, subscription: None, agent: settings.build().into() })
    }

    /// With a subscription, it also hands out that one's ids.
    pub fn held_to(directory: &Path, subscription: Option<Uuid>) -> Result<Self> {
        let mut client = Self { subscription, ..Self::find(directory)? };
        if subscription.is_some() {
            client.ready = client.ready.held_to(directory, client.cloud()?);
        }
        Ok(client)
    }

    fn url(&self, path: &str) -> String {
        format!("{}{path}", self.ready.http_url)
    }

    pub fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        self.send("GET", path, "")
    }

    pub fn post<T: DeserializeOwned>(&self, path: &str, body: &impl Serialize) -> Result<T> {
        self.send("POST", path, &serde_json::to_string(body)?)
    }

    /// With a body that is already text, such as a file's.
    pub fn send<T: DeserializeOwned>(&self, method: &str, path: &str, body: &str) -> Result<T> {
        let separator = if path.contains('?') { '&' } else { '?' };
        let scope = self.subscription.map_or_else(String::new, |id| format!("{separator}subscription={id}"));
        let mut request = http::Request::builder().method(method).uri(self.url(path) + &scope);
        if let Some(token) = &self.ready.control_token {
            request = request.header("Authorization", format!("Bearer {token}"));
        }
        self.read(self.agent.run(request.body(body)?))
    }

    pub fn cloud(&self) -> Result<CloudFacts> {
        self.get("/_armlet/cloud")
    }

    /// Signs in to ARM as any client would.
    pub fn token(&self) -> Result<String> {
        let (ready, endpoints) = (&self.ready, self.cloud()?.endpoints);
        let form = [
            ("grant_type", "client_credentials"),
            ("client_id", &ready.client_id),
            ("client_secret", &ready.client_secret),
            ("resource", endpoints.audiences.first().map_or("", String::as_str)),
        ];
        let answer: Value =
            self.read(self.agent.post(self.url(&format!("/{}/oauth2/token", ready.tenant_id))).send_form(form))?;
        Ok(answer["access_token"].text().into())
    }

    fn read<T: DeserializeOwned>(&self, response: Result<Response<Body>, ureq::Error>) -> Result<T> {
        let url = &self.ready.http_url;
        let mut response =
            response.with_context(|| format!("no armlet answers at {url}; is `armlet serve` still running?"))?;
        let status = response.status();
        let body = response.body_mut().with_config().limit(u64::MAX).read_json::<Value>();
        let body = body.with_context(|| format!("what answers at {url} is not armlet"))?;
        if !status.is_success() {
            bail!("{}", body["error"]["message"].as_str().map_or_else(|| format!("{status}: {body}"), String::from));
        }
        serde_json::from_value(body).with_context(|| format!("the armlet at {url} is of another version"))
    }
}

/// Text as one segment of a URL's path, or one value in its query.
pub fn url_part(text: &str) -> String {
    percent_encoding::utf8_percent_encode(text, percent_encoding::NON_ALPHANUMERIC).to_string()
}
