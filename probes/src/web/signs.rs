//! Every sign that the probe goes by, what each weighs, and how much is enough.
//!
//! The weights of kind and identity began as a logistic regression on real pages, and were rounded
//! and pruned. docs/platforms.md says how to measure a change.

use std::fmt;

/// What a line needs to be the headline although half of the text stands before it.
pub(super) const CERTAIN_HEADLINE: i32 = 7;
/// What kind and identity must reach together for a page to be the post.
pub(super) const PROOF: i32 = 9;
/// With less than this for identity, a page is not the post, however plainly it is an article.
pub(super) const LEAST_IDENTITY: i32 = -11;
/// From here on a text may be cut short, and is not verified.
pub(super) const DOUBTFUL_GATE: i32 = 4;
/// From here on it is cut short.
pub(super) const SURE_GATE: i32 = 5;

macro_rules! signs {
    ($($(#[$doc:meta])* $name:ident = $weight:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Sign {
            $($(#[$doc])* $name,)*
        }

        impl Sign {
            fn weight(self) -> i32 {
                match self {
                    $(Self::$name => $weight,)*
                }
            }
        }
    };
}

signs! {
    // Headline: which line heads the text?

    MainHeading = 4,
    /// An `h2` above the text.
    SecondHeading = 2,
    /// Any other heading, or a line whose class calls it a title.
    LesserHeading = 1,
    /// The `<title>` or the metadata holds it.
    RepeatedByHead = 3,
    PhraseRepeatedByHead = 2,
    NearText = 1,
    /// It is more than a word or two.
    WholePhrase = 1,

    // Kind: is the page one article? First, what it says of itself.

    OpenGraphArticle = 3,
    LinkedDataArticle = 1,
    DeclaredDate = 2,
    /// The classes of `<body>` name a blog theme's template for one post.
    PostTemplate = 2,
    ListingTemplate = -4,
    DeclaredListing = -4,
    DeclaredProduct = -3,
    /// An address such as `/tag/rust/` or `/page/2/`.
    ListingAddress = -6,

    // Its headline.

    /// The `<title>` or the metadata repeats the headline.
    HeadlineInHead = 2,
    /// And it is too long to be the name of a site or a section.
    FullHeadlineInHead = 4,
    LongHeadline = 2,
    ShortHeadline = -2,
    HeadlineInArticle = 2,
    /// A date or an author stands by the headline.
    Byline = 6,
    /// It is headed "Sign up", "Terms of use" or the like.
    ServiceHeading = -6,

    // Its text.

    TextInArticle = 3,
    /// Two thirds of the content are one text.
    TextFillsPage = 3,
    LongText = 2,
    VeryLongText = 2,
    /// Paragraphs follow one another in one box.
    Passage = 2,
    LongPassage = 3,
    /// No passage holds a quarter of the text.
    ScatteredText = -2,
    /// Labels and links outweigh the sentences that they stand among.
    SparseText = -2,
    LegalWording = -3,

    // What else it holds.

    Comments = 1,
    TeasersOutweighText = -3,
    TeasersBeforeText = -3,
    ManyDates = -2,
    ManyPrices = -2,
    PasswordForm = -3,
    /// A line such as "page not found".
    NoticeWording = -3,

    // Identity: is it the post that was asked for?

    /// The given title is in the `<title>` or the metadata.
    TitleInHead = 30,
    /// The given title heads the text.
    TitleAboveText = 10,
    /// But only there, and as a link to the post, which is how a front page shows its first teaser.
    TitleIsALink = -30,
    /// Another line with the given title is a link.
    TitleIsTeased = -3,
    /// The words of the address are those of the headline.
    SlugInHeadline = 3,
    SlugNotInHeadline = -3,
    /// The page's source holds the post's number or slug, as share buttons and forms do.
    AddressInPage = 1,
    AddressNotInPage = -2,
    /// The address names a year, and the page only others.
    AnotherYear = -4,
    CanonicalIsThisPage = 1,
    /// Some 3 in 100 live articles have such a link too.
    CanonicalIsAnotherPage = -4,
    /// And that address fits the headline where the link does not, or has another post's number.
    CanonicalIsAnotherPost = -12,
    /// It names the front page, or a section above the post.
    CanonicalIsAbove = -8,
    /// A redirect dropped the slug or the number that named the post.
    RedirectedElsewhere = -20,
    FrontPageAddress = -20,

    // Gate: is the text cut short? Of the first four, only the strongest counts.

    /// "Subscribe to continue reading", near the end of the text.
    GateWording = 7,
    /// A call to sign in or pay, in a box that is named a paywall.
    CallInGateBox = 4,
    /// Such a call is the next thing after the text.
    CallEndsText = 3,
    /// One stands a little further down, as a stray "Login" may.
    CallNearby = 1,
    /// The call is hidden and the text is not: a meter shows it once the free articles are used up.
    CallIsHidden = -5,
    /// "Read the full story", after the text.
    OffersTheRest = 1,
    /// `isAccessibleForFree: false`, which stands over whole texts too.
    DeclaredLocked = 3,
    PasswordEndsText = 3,
    /// And it stands under the headline with no field for a name, so it is no login.
    PasswordLocksPost = 1,
    /// The text ends in an ellipsis.
    BreaksOff = 2,
    LittleIsShown = 1,
    MuchIsShown = -2,
    VeryMuchIsShown = -1,
}

/// The signs that a page shows on one question.
#[derive(Default)]
pub(super) struct Tally(Vec<Sign>);

impl Tally {
    pub fn note(&mut self, sign: Sign, is_seen: bool) {
        if is_seen {
            self.0.push(sign);
        }
    }

    pub fn has(&self, sign: Sign) -> bool {
        self.0.contains(&sign)
    }

    pub fn has_any(&self, signs: &[Sign]) -> bool {
        signs.iter().any(|&sign| self.has(sign))
    }

    pub fn sum(&self) -> i32 {
        self.0.iter().map(|sign| sign.weight()).sum()
    }
}

/// As in `+5 = OpenGraphArticle+3 DeclaredDate+2`.
impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:+} =", self.sum())?;
        if self.0.is_empty() {
            return write!(formatter, " no sign");
        }
        self.0
            .iter()
            .try_for_each(|sign| write!(formatter, " {sign:?}{:+}", sign.weight()))
    }
}
