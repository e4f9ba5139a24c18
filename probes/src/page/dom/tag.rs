//! The elements that the parser or a reader tells apart, and the groups that they belong to.

/// Groups of tags, as bits. All but the last two are the HTML standard's.
pub(crate) type Group = u16;

/// The end tag of an inline element does not reach past it.
pub(super) const SPECIAL: Group = 1;
/// Its start tag ends an open paragraph.
pub(super) const ENDS_P: Group = 1 << 1;
/// Tags inside it do not close what is open outside it.
pub(super) const SCOPE: Group = 1 << 2;
/// Formatting that was left open neither enters it nor leaves it.
pub(super) const MARKER: Group = 1 << 3;
/// It has no content and no end tag.
pub(super) const VOID: Group = 1 << 4;
/// Left open, it is opened again in the next block.
pub(super) const FORMATTING: Group = 1 << 5;
/// It may stand before the body.
pub(super) const IN_HEAD: Group = 1 << 6;
/// Its start tag ends a drawing or a formula.
pub(super) const ENDS_FOREIGN: Group = 1 << 7;
/// Its end tag may be left out.
pub(super) const OPTIONAL_END: Group = 1 << 8;
/// It stands only in a table.
pub(super) const TABLE_PART: Group = 1 << 9;
/// It holds rows, cells or columns, and no text.
pub(super) const GRID: Group = 1 << 10;
pub(super) const HEADING: Group = 1 << 11;
/// It does not break the line.
pub(crate) const INLINE: Group = 1 << 12;
/// Its content is never drawn as text. Ruby text stands above the line, and says how that is pronounced.
pub(crate) const UNDRAWN: Group = 1 << 13;

macro_rules! tags {
    ($($groups:expr => $($tag:ident $name:literal),+;)+) => {
        /// What a node is.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Tag {
            /// A run of text.
            Text,
            /// A comment, without its words.
            Comment,
            /// The content of a script or a style sheet.
            SourceCode,
            /// An element that is not listed here, or one inside a drawing or a formula.
            Other,
            /// An element of a drawing or a formula that holds HTML again.
            IntegrationPoint,
            $($(#[doc = concat!("`<", $name, ">`")] $tag,)+)+
        }

        impl Tag {
            fn of_lowercase(name: &[u8]) -> Self {
                #[expect(non_upper_case_globals, reason = "each is named as its tag")]
                mod names {
                    $($(pub const $tag: &[u8] = $name.as_bytes();)+)+
                }
                match name {
                    $($(names::$tag => Self::$tag,)+)+
                    b"image" => Self::Img,
                    _ => Self::Other,
                }
            }

            pub(super) fn name(self) -> Option<&'static str> {
                match self {
                    $($(Self::$tag => Some($name),)+)+
                    _ => None,
                }
            }

            /// Whether it is in any of these groups.
            #[inline]
            pub(crate) fn is(self, groups: Group) -> bool {
                const OF_EACH: &[Group] = &[0, 0, 0, 0, SPECIAL | SCOPE, $($(tags!(@each $tag $groups),)+)+];
                OF_EACH[self as usize] & groups != 0
            }
        }
    };
    (@each $tag:ident $groups:expr) => { $groups };
}

tags! {
    SPECIAL | SCOPE => Html "html";
    SPECIAL | ENDS_FOREIGN | UNDRAWN => Head "head";
    SPECIAL | ENDS_FOREIGN => Body "body";
    SPECIAL => Button "button", Frameset "frameset";
    SPECIAL | IN_HEAD | UNDRAWN =>
        Noframes "noframes", Noscript "noscript", Script "script", Style "style", Title "title";
    SPECIAL | IN_HEAD | VOID => Base "base", Basefont "basefont", Bgsound "bgsound", Link "link";
    SPECIAL | IN_HEAD | VOID | ENDS_FOREIGN => Meta "meta";
    SPECIAL | IN_HEAD | SCOPE | MARKER | UNDRAWN => Template "template";
    SPECIAL | SCOPE | MARKER => Applet "applet", Marquee "marquee", Object "object";
    SPECIAL | SCOPE | UNDRAWN => Select "select";
    SPECIAL | UNDRAWN => Iframe "iframe", Noembed "noembed", Textarea "textarea";

    SPECIAL | ENDS_P =>
        Address "address", Article "article", Aside "aside", Details "details", Dir "dir", Fieldset "fieldset",
        Figcaption "figcaption", Figure "figure", Footer "footer", Form "form", Header "header", Hgroup "hgroup",
        Main "main", Nav "nav", Plaintext "plaintext", Section "section", Summary "summary", Xmp "xmp";
    SPECIAL | ENDS_P | ENDS_FOREIGN =>
        Blockquote "blockquote", Center "center", Div "div", Dl "dl", Listing "listing", Menu "menu", Ol "ol",
        Pre "pre", Ul "ul";
    SPECIAL | ENDS_P | ENDS_FOREIGN | HEADING => H1 "h1", H2 "h2", H3 "h3", H4 "h4", H5 "h5", H6 "h6";
    SPECIAL | ENDS_P | ENDS_FOREIGN | OPTIONAL_END => Dd "dd", Dt "dt", Li "li", P "p";
    ENDS_P => Dialog "dialog", Search "search";

    SPECIAL | SCOPE | ENDS_FOREIGN | GRID => Table "table";
    SPECIAL | TABLE_PART | GRID => Colgroup "colgroup", Tbody "tbody", Tfoot "tfoot", Thead "thead", Tr "tr";
    SPECIAL | TABLE_PART | SCOPE | MARKER => Caption "caption", Td "td", Th "th";
    SPECIAL | TABLE_PART | VOID => Col "col";

    SPECIAL | VOID => Area "area", Frame "frame", Input "input", Keygen "keygen", Param "param", Source "source",
        Track "track";
    SPECIAL | VOID | ENDS_FOREIGN => Br "br", Embed "embed";
    SPECIAL | VOID | ENDS_FOREIGN | ENDS_P => Hr "hr";
    SPECIAL | VOID | ENDS_FOREIGN | INLINE => Img "img";
    SPECIAL | VOID | INLINE => Wbr "wbr";

    FORMATTING | INLINE => A "a", Font "font";
    FORMATTING | ENDS_FOREIGN => Nobr "nobr", Strike "strike";
    FORMATTING | ENDS_FOREIGN | INLINE =>
        B "b", Big "big", Code "code", Em "em", I "i", S "s", Small "small", Strong "strong", Tt "tt", U "u";
    ENDS_FOREIGN | INLINE => Ruby "ruby", Span "span", Sub "sub", Sup "sup", Var "var";
    INLINE =>
        Abbr "abbr", Bdi "bdi", Cite "cite", Del "del", Dfn "dfn", Ins "ins", Kbd "kbd", Mark "mark", Q "q",
        Samp "samp", Time "time";
    OPTIONAL_END => Optgroup "optgroup", Option "option", Rtc "rtc";
    OPTIONAL_END | INLINE => Rb "rb";
    OPTIONAL_END | UNDRAWN => Rp "rp", Rt "rt";
    UNDRAWN => Svg "svg";
    0 => Audio "audio", Label "label", Math "math", Video "video";
}

impl Tag {
    /// The tag of this name, in any letter case.
    pub(crate) fn of(name: &[u8]) -> Self {
        match Self::of_lowercase(name) {
            Self::Other if name.iter().any(u8::is_ascii_uppercase) => {
                Self::of_lowercase(&name.to_ascii_lowercase())
            }
            tag => tag,
        }
    }

    pub(crate) fn is_element(self) -> bool {
        !matches!(self, Self::Text | Self::Comment | Self::SourceCode)
    }

    /// 1 to 6 for a heading.
    pub(crate) fn heading_level(self) -> Option<u8> {
        self.is(HEADING).then(|| self as u8 - Self::H1 as u8 + 1)
    }
}
