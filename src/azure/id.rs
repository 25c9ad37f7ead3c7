use std::{
    cmp::Ordering,
    fmt,
    hash::{Hash, Hasher},
    sync::Arc,
};

use serde_json::{Value, json};

pub const GROUP_TYPE: &str = "Microsoft.Resources/resourceGroups";
const SUBSCRIPTION_TYPE: &str = "Microsoft.Resources/subscriptions";
const PROVIDERS: &str = "providers";

/// A path of `/kind/name` pairs. It keeps the case it was written in, and compares without it.
#[derive(Clone)]
pub struct ResourceId(Arc<Parts>);

struct Parts {
    text: Box<str>,
    key: Arc<str>,
    landmarks: Landmarks,
}

/// Where the parts of an id's text end. Each request asks many times, so they are found once.
#[derive(Clone, Copy, Default)]
struct Landmarks {
    /// Zero if there is none.
    subscription: u32,
    /// Zero if there is none.
    group: u32,
    /// What comes before the last `/providers/{namespace}`, if there is one.
    scope: u32,
    /// That pair. Zero if there is none.
    namespace: u32,
    /// The pair after it, or else the whole text.
    root: u32,
}

impl Landmarks {
    fn of(text: &str) -> Self {
        let (mut found, mut end) = (Self { root: text.len() as u32, ..Self::default() }, 0);
        for pair @ (kind, name) in pairs(text) {
            let start = end;
            end += (kind.len() + name.len() + 2) as u32;
            match kind {
                "subscriptions" if start == 0 => found.subscription = end,
                "resourceGroups" if start > 0 && start == found.subscription => found.group = end,
                _ if is_providers(&pair) => {
                    (found.scope, found.namespace, found.root) = (start, end, text.len() as u32)
                }
                _ if start > 0 && start == found.namespace => found.root = end,
                _ => {}
            }
        }
        found
    }
}

fn pairs(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut segments = split_path(text).skip(1);
    std::iter::from_fn(move || Some((segments.next()?, segments.next()?)))
}

pub fn split_path(text: &str) -> impl Iterator<Item = &str> {
    split_at_each(text, b'/')
}

/// `split`, without the searcher that costs more than a short segment does. The separator is ASCII.
pub(super) fn split_at_each(text: &str, separator: u8) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let end = text.bytes().position(|byte| byte == separator);
        rest = end.map(|place| &text[place + 1..]);
        Some(&text[..end.unwrap_or(text.len())])
    })
}

pub fn last_segment(text: &str) -> &str {
    &text[text.bytes().rposition(|byte| byte == b'/').map_or(0, |slash| slash + 1)..]
}

/// A name from a body or a file as one path segment. A slash or nothing at all would make the id name
/// something else, so each becomes what no name may hold.
pub fn segment(name: &str) -> String {
    if name.is_empty() { "%00".into() } else { name.replace('/', "%2F") }
}

fn is_providers((kind, _): &(&str, &str)) -> bool {
    kind.eq_ignore_ascii_case(PROVIDERS)
}

impl ResourceId {
    fn new(text: &str) -> Self {
        // Per character, since `str::to_lowercase` looks at neighbours and keys are cut apart.
        let mut key: Arc<str> = match text.is_ascii() {
            true => text.into(),
            false => text.chars().flat_map(char::to_lowercase).collect::<String>().into(),
        };
        Arc::make_mut(&mut key).make_ascii_lowercase();
        Self(Arc::new(Parts { text: text.into(), key, landmarks: Landmarks::of(text) }))
    }

    /// The scope above all subscriptions.
    pub fn tenant() -> Self {
        Self::new("")
    }

    /// Exactly the id that has this text or key, even one that armlet made and no client could send.
    pub fn verbatim(text: &str) -> Self {
        Self::new(text)
    }

    pub fn of_subscription(subscription: &str) -> Self {
        Self::new(&format!("/subscriptions/{subscription}"))
    }

    pub fn parse(text: &str) -> Option<Self> {
        let segments: Vec<&str> = split_path(text).filter(|segment| !segment.is_empty()).collect();
        text.starts_with('/').then(|| Self::from_segments(&segments))?
    }

    /// Accepts a subscription, a group, or a provider's resource in either or in the tenant.
    pub fn from_segments(segments: &[&str]) -> Option<Self> {
        let (pairs, []) = segments.as_chunks::<2>() else { return None };
        let mut pairs = pairs.iter().map(|[kind, name]| (*kind, *name)).peekable();
        let mut text = String::with_capacity(160);
        for scope in ["subscriptions", "resourceGroups"] {
            let Some((_, name)) = pairs.next_if(|(kind, _)| kind.eq_ignore_ascii_case(scope)) else { break };
            text.extend(["/", scope, "/", name]);
        }
        if pairs.peek().is_some_and(|pair| !is_providers(pair)) {
            return None;
        }
        let mut awaits_type = false;
        for pair in pairs {
            if awaits_type && is_providers(&pair) {
                return None;
            }
            awaits_type = is_providers(&pair);
            text.extend(["/", if awaits_type { PROVIDERS } else { pair.0 }, "/", pair.1]);
        }
        (!awaits_type && !text.is_empty()).then(|| Self::new(&text))
    }

    pub fn as_str(&self) -> &str {
        &self.0.text
    }

    /// The lower-case form, by which ids are compared and indexed.
    pub fn key(&self) -> &Arc<str> {
        &self.0.key
    }

    /// The id that the text holds up to a landmark.
    fn up_to(&self, end: u32) -> Self {
        if end as usize == self.0.text.len() { self.clone() } else { Self::new(&self.0.text[..end as usize]) }
    }

    /// The name in the pair that runs from `start` to `end`, and whose kind is `kind`.
    fn name_between(&self, start: u32, kind: &str, end: u32) -> Option<&str> {
        (end > 0).then(|| &self.0.text[start as usize + kind.len() + 2..end as usize])
    }

    fn typed_pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        pairs(if self.0.landmarks.namespace > 0 { &self.0.text[self.0.landmarks.namespace as usize..] } else { "" })
    }

    pub fn subscription(&self) -> Option<&str> {
        self.name_between(0, "subscriptions", self.0.landmarks.subscription)
    }

    pub fn subscription_id(&self) -> Self {
        self.up_to(self.0.landmarks.subscription)
    }

    pub fn group(&self) -> Option<&str> {
        self.name_between(self.0.landmarks.subscription, "resourceGroups", self.0.landmarks.group)
    }

    pub fn group_id(&self) -> Option<Self> {
        self.group().map(|_| self.up_to(self.0.landmarks.group))
    }

    /// The key of [`group_id`](Self::group_id), without making that.
    pub fn group_key(&self) -> Option<&str> {
        self.group()?;
        Some(&self.0.key[..split_path(&self.0.key).take(5).map(|segment| segment.len() + 1).sum::<usize>() - 1])
    }

    pub fn is_group(&self) -> bool {
        self.0.landmarks.group > 0 && self.0.landmarks.group as usize == self.0.text.len()
    }

    /// Whether it is a top-level resource, directly in a group.
    pub fn is_in_group(&self) -> bool {
        let Landmarks { group, scope, namespace, .. } = self.0.landmarks;
        group > 0 && namespace > 0 && scope == group && !self.is_nested()
    }

    pub fn namespace(&self) -> Option<&str> {
        self.name_between(self.0.landmarks.scope, PROVIDERS, self.0.landmarks.namespace)
    }

    pub fn name(&self) -> &str {
        last_segment(&self.0.text)
    }

    /// The last type segment, such as `subnets`.
    pub fn kind(&self) -> &str {
        self.0.text.len().checked_sub(self.name().len() + 1).map_or("", |end| last_segment(&self.0.text[..end]))
    }

    pub fn is_kind(&self, kind: &str) -> bool {
        self.kind().eq_ignore_ascii_case(kind)
    }

    /// The names from the top-level resource down, such as `vnet/subnet`.
    pub fn names(&self) -> String {
        match self.is_nested() {
            true => self.typed_pairs().map(|(_, name)| name).collect::<Vec<_>>().join("/"),
            false => self.typed_pairs().next().map_or("", |(_, name)| name).into(),
        }
    }

    /// The full type, such as `Microsoft.Network/virtualNetworks/subnets`.
    pub fn type_name(&self) -> String {
        match self.namespace() {
            Some(_) if !self.is_nested() && self.0.landmarks.root > self.0.landmarks.namespace => {
                // The usual type stands in the text as it is.
                let start = self.0.landmarks.scope as usize + PROVIDERS.len() + 2;
                self.0.text[start..self.0.text.len() - self.name().len() - 1].into()
            }
            Some(namespace) => {
                let start = String::with_capacity(self.0.text.len() - self.0.landmarks.scope as usize) + namespace;
                self.typed_pairs().fold(start, |name, (kind, _)| name + "/" + kind)
            }
            None if self.group().is_some() => GROUP_TYPE.into(),
            None => SUBSCRIPTION_TYPE.into(),
        }
    }

    pub fn is_nested(&self) -> bool {
        (self.0.landmarks.root as usize) < self.0.text.len()
    }

    /// The top-level resource that this one is, or is nested in.
    pub fn root(&self) -> Self {
        self.up_to(self.0.landmarks.root)
    }

    /// The enclosing resource, group, subscription or tenant.
    pub fn parent(&self) -> Self {
        match self.0.landmarks.namespace > 0 && !self.is_nested() {
            true => self.up_to(self.0.landmarks.scope),
            false => Self::new(self.0.text.rsplitn(3, '/').nth(2).unwrap_or_default()),
        }
    }

    pub fn child(&self, kind: &str, name: &str) -> Self {
        Self::new(&[&self.0.text, "/", kind, "/", name].concat())
    }

    /// A top-level resource of `type_name` in this scope.
    pub fn resource(&self, type_name: &str, name: &str) -> Self {
        Self::new(&format!("{self}/{PROVIDERS}/{type_name}/{name}"))
    }

    /// A top-level resource in the same group as this one.
    pub fn neighbour(&self, type_name: &str, name: &str) -> Self {
        self.root().parent().resource(type_name, name)
    }

    /// This id with its leading type segments spelt as in `type_name`.
    pub fn respelt(&self, type_name: &str) -> Self {
        let Some(namespace) = self.namespace() else { return self.clone() };
        let own_spelling = std::iter::once(namespace).chain(self.typed_pairs().map(|(kind, _)| kind));
        if own_spelling.zip(split_path(type_name)).all(|(own, wanted)| own == wanted) {
            return self.clone();
        }
        let mut spelling = split_path(type_name);
        let mut text = String::with_capacity(self.0.text.len());
        text.extend([
            &self.0.text[..self.0.landmarks.scope as usize],
            "/",
            PROVIDERS,
            "/",
            spelling.next().unwrap_or(namespace),
        ]);
        for (kind, name) in self.typed_pairs() {
            text.extend(["/", spelling.next().unwrap_or(kind), "/", name]);
        }
        Self::new(&text)
    }

    /// Whether `other` is this id or lies under it.
    pub fn contains(&self, other: &Self) -> bool {
        other.0.key.strip_prefix(&*self.0.key).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }

    /// The `{"id": …}` object by which documents refer to a resource.
    pub fn reference(&self) -> Value {
        json!({ "id": self.as_str() })
    }

    /// Reads a [`reference`](Self::reference).
    pub fn referred_by(reference: &Value) -> Option<Self> {
        Self::parse(reference["id"].as_str()?)
    }
}

impl PartialEq for ResourceId {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.key == other.0.key
    }
}

impl Eq for ResourceId {}

impl Ord for ResourceId {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.key.cmp(&other.0.key)
    }
}

impl PartialOrd for ResourceId {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for ResourceId {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.key.hash(state);
    }
}

impl fmt::Display for ResourceId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.text)
    }
}

impl fmt::Debug for ResourceId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.text.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VNET: &str = "/subscriptions/s/resourceGroups/G/providers/Microsoft.Network/virtualNetworks/V";

    fn id(text: &str) -> ResourceId {
        ResourceId::parse(text).unwrap()
    }

    #[test]
    fn a_nested_id_comes_apart() {
        let subnet = id(&format!("{VNET}/subnets/a"));
        assert_eq!(subnet.type_name(), "Microsoft.Network/virtualNetworks/subnets");
        assert_eq!((subnet.group(), subnet.name(), subnet.names().as_str()), (Some("G"), "a", "V/a"));
        assert_eq!(subnet.parent(), id(VNET));
        assert_eq!(subnet.root(), id(VNET));
        assert_eq!(id(VNET).parent().as_str(), "/subscriptions/s/resourceGroups/G");
    }

    #[test]
    fn an_extension_belongs_to_its_own_provider() {
        let lock = id(&format!("{VNET}/providers/Microsoft.Authorization/locks/l"));
        assert_eq!(lock.type_name(), "Microsoft.Authorization/locks");
        assert_eq!(lock.parent(), id(VNET));
        assert!(!lock.is_nested());
    }

    #[test]
    fn case_is_kept_but_not_compared() {
        let shouted = id(&VNET.to_uppercase());
        assert_eq!(shouted, id(VNET));
        assert_eq!(shouted.respelt("Microsoft.Network/virtualNetworks").as_str(), VNET.replace("/s/", "/S/"));
        assert!(id(VNET).contains(&shouted.child("subnets", "a")));
        assert!(!id(VNET).contains(&id(&format!("{VNET}2"))));
    }

    #[test]
    fn other_shapes_are_not_ids() {
        let collapsed = "/subscriptions/s/resourceGroups//providers/Microsoft.Compute/virtualMachines/vm/x";
        for text in ["", "/", "vnet", "/subscriptions", "/a/b", "/subscriptions/s/providers/Microsoft.X", collapsed] {
            assert!(ResourceId::parse(text).is_none(), "{text}");
        }
    }
}
