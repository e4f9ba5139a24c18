//! The Fluent files, built into the binary and parsed on first use.

use std::sync::LazyLock;

use fluent_bundle::{FluentArgs, FluentResource, concurrent::FluentBundle};

use crate::Language;

type Bundle = FluentBundle<FluentResource>;

/// Each area's name, with its English and its Chinese file.
macro_rules! areas {
    ($($area:literal),* $(,)?) => {
        &[$((
            $area,
            include_str!(concat!("../en/", $area, ".ftl")),
            include_str!(concat!("../zh/", $area, ".ftl")),
        )),*]
    };
}

const AREAS: &[(&str, &str, &str)] = areas![
    "articles",
    "chat",
    "check",
    "cli",
    "common",
    "config",
    "corrections",
    "dashboard",
    "doctor",
    "fetch",
    "figures",
    "follow",
    "frozen",
    "imports",
    "input",
    "jobs",
    "lint",
    "notify",
    "openclaw",
    "placements",
    "probes",
    "proof",
    "report",
    "reviews",
    "roads",
    "server",
    "settings",
    "sheet",
    "store",
    "tasks",
    "terms",
    "watch",
    "web",
];

static ENGLISH: LazyLock<Bundle> =
    LazyLock::new(|| load(Language::English, files(Language::English)));
static CHINESE: LazyLock<Bundle> =
    LazyLock::new(|| load(Language::Chinese, files(Language::Chinese)));
static CHINESE_HELP: LazyLock<Bundle> = LazyLock::new(|| {
    load(
        Language::Chinese,
        [("help", include_str!("../zh/help.ftl"))],
    )
});

/// Each area's name and file.
pub(crate) fn files(language: Language) -> impl Iterator<Item = (&'static str, &'static str)> {
    AREAS
        .iter()
        .map(move |&(area, english, chinese)| match language {
            Language::English => (area, english),
            Language::Chinese => (area, chinese),
        })
}

fn load(
    language: Language,
    files: impl IntoIterator<Item = (&'static str, &'static str)>,
) -> Bundle {
    let mut bundle = Bundle::new_concurrent(language.tag().parse().into_iter().collect());
    // Isolation marks would end up in terminals, sheets and JSON.
    bundle.set_use_isolating(false);
    for (_, source) in files {
        // A test refuses a file with errors. Were one to slip by, its other messages would still serve.
        let resource = FluentResource::try_new(source.into()).unwrap_or_else(|(sound, _)| sound);
        bundle.add_resource_overriding(resource);
    }
    bundle
}

/// `None` if this release has no such code, or the code needs other arguments.
pub(crate) fn format(language: Language, code: &str, arguments: &FluentArgs<'_>) -> Option<String> {
    let bundle = match language {
        Language::English => &*ENGLISH,
        Language::Chinese => &*CHINESE,
    };
    let pattern = bundle.get_message(code)?.value()?;
    let mut errors = Vec::new();
    let text = bundle.format_pattern(pattern, Some(arguments), &mut errors);
    errors.is_empty().then(|| text.into_owned())
}

/// The Chinese for a command's line in `--help`, or for one of its flags.
pub fn chinese_help(command: &str, flag: Option<&str>) -> Option<String> {
    let entry = CHINESE_HELP.get_message(command)?;
    let pattern = match flag {
        Some(flag) => entry.get_attribute(flag)?.value(),
        None => entry.value()?,
    };
    Some(
        CHINESE_HELP
            .format_pattern(pattern, None, &mut Vec::new())
            .into_owned(),
    )
}
