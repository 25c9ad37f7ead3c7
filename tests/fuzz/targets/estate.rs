//! An export of resources.

use std::{io::Cursor, sync::Arc};

use crate::{
    azure::{ApiVersion, ResourceId},
    cloud::{Cloud, Scope, View, tokens::Tokens},
    engine::render,
    import::{Input, estate::Estate},
    rules::Rules,
    server::Settings,
};

fn lenient() -> Cloud {
    let settings = Settings { profile: Some("azure-any".into()), ..Settings::for_a_test() };
    let (mut cloud, _) = settings.open(Tokens::new(Arc::default())).unwrap();
    cloud.profile.rules = Rules::none();
    cloud
}

pub fn check(input: &[u8]) {
    static CLOUD: std::sync::LazyLock<Cloud> = std::sync::LazyLock::new(lenient);
    let mut estate = Estate::default();
    if Input::new("export", Cursor::new(input.to_vec())).and_then(|input| estate.read(&CLOUD.profile, input)).is_err() {
        return;
    }
    CLOUD.reset(&Scope::Cloud);
    estate.put_in(&CLOUD);
    CLOUD.read(|world| {
        for resource in world.store.within(&ResourceId::tenant(), None) {
            render::whole(world, resource, View::at(ApiVersion::NEWEST));
        }
    });
}
