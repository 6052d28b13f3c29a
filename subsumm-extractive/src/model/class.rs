//! Word lists: the knowledge of English reviews that the rules rely on.

bitflags::bitflags! {
    /// The lists that a word is on.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub(crate) struct Class: u32 {
        /// Not in the vocabulary.
        const UNKNOWN = 1;
        /// Written in digits.
        const NUMBER = 1 << 1;
        /// Punctuation.
        const MARK = 1 << 2;
        /// Grammar, with no subject matter.
        const FUNCTION = 1 << 3;
        /// Strengthens or weakens the word after it.
        const DEGREE = 1 << 4;
        /// Denies what follows.
        const NEGATION = 1 << 5;
        /// Praise or blame that fits every product.
        const JUDGEMENT = 1 << 6;
        /// A name that fits every product, or for the fact of having an opinion.
        const THING = 1 << 7;
        /// Says something only together with another word: "easy" and "use".
        const LIGHT = 1 << 8;
        /// Makes a clause a story about the writer.
        const PERSONAL = 1 << 9;
        /// Makes sense only with the text around it.
        const DEPENDENT = 1 << 10;
        /// Opens a clause without adding to it.
        const FILLER = 1 << 11;
        /// Marks a clause as imagined, expected or hearsay.
        const UNREAL = 1 << 12;
        /// Points to another product when it stands before a name for one.
        const RIVAL = 1 << 13;
        /// Introduces an opinion: "the only *drawback* is", "I *noticed* that".
        const FRAME = 1 << 14;
        /// Adds only emphasis, and is left out of a point.
        const EMPHASIS = 1 << 15;
        /// A noun that names a property even in "this *colour*" or "it is a good *size*".
        const PROPERTY = 1 << 16;
        /// Who or what a product is used on, which is no part of it.
        const USER = 1 << 17;
        /// A verb for what products do, and their owners do not.
        const EVENT = 1 << 18;
        /// Names a fault by itself, wherever and whenever it happens.
        const FAULT = 1 << 19;

        /// The words that no claim rests on.
        const EMPTY = Self::NUMBER.bits() | Self::MARK.bits() | Self::FUNCTION.bits()
            | Self::DEGREE.bits() | Self::NEGATION.bits() | Self::JUDGEMENT.bits()
            | Self::THING.bits() | Self::PERSONAL.bits();
    }
}

impl Class {
    pub(super) fn members() -> impl Iterator<Item = (Self, &'static str)> {
        LISTS
            .iter()
            .flat_map(|&(class, list)| list.split_whitespace().map(move |word| (class, word)))
    }
}

const LISTS: &[(Class, &str)] = &[
    (
        Class::FUNCTION,
        "a an the this these that those it its it's they they're them their there there's you your
         you're you'll is are was were be been being am has have had having do does did doing can
         could will would should may might must shall s and or but nor so as if of to in on at by for
         from with into onto about than then when while all any some each every much many more most
         lot lots few several such own just only even also still already always ever yet
         itself themselves seems seem seemed get gets got getting become becomes became come comes
         came go goes went going gone make makes making tend tends able way ways plenty etc",
    ),
    (
        Class::DEGREE,
        "very really so too quite pretty super extremely incredibly absolutely totally completely
         fairly rather somewhat slightly little bit kind kinda sort truly highly definitely
         surprisingly amazingly relatively especially actually simply enough almost tad absolute total ultra
         complete utter",
    ),
    (
        Class::NEGATION,
        "no not never n't cannot can't cant don't dont doesn't doesnt didn't didnt isn't isnt aren't
         arent wasn't wasnt weren't won't wont wouldn't couldn't hasn't haven't hadn't without hardly
         barely none zero wo ca",
    ),
    (
        Class::JUDGEMENT,
        "good great nice fine ok okay excellent amazing awesome wonderful fantastic terrific perfect
         superb outstanding exceptional incredible brilliant fabulous phenomenal lovely best better
         decent impressive ideal well perfectly nicely wonderfully beautifully flawlessly fantastically
         bad poor terrible horrible awful worst worse lousy mediocre poorly badly junk garbage trash
         crap crappy rubbish useless worthless ridiculous pathetic sucks suck sucked waste wasted love
         loves loved loving like likes liked enjoy enjoys enjoyed hate hates hated happy pleased glad
         satisfied impressed thrilled disappointed disappointing disappointment unhappy annoying
         frustrating recommend recommended favorite wow work works worked job trick charm expected
         advertised described promised exactly needed need needs want wanted overall far right wrong
         neat notch real must sure major joke shame sad upset angry mad regret regrets
         beware dissatisfied displeased unacceptable unfortunate bummer worthwhile useful helpful handy
         functional effective ineffective cool sweet splendid stellar superior spectacular tremendous
         unbelievable magic miracle miracles wonders winner hit blast surprised pleasantly disgusting
         horribly terribly awfully unusable lame gem disaster interesting dreadful atrocious classic mess stupid bummed champ difference least gross foul thankful appreciated tolerable bonus breathtaking unreal awsome fail mistake scam excited exceeded expectations definite",
    ),
    (
        Class::THING,
        "product products item items thing things stuff unit units device devices purchase buy
         choice option addition piece model brand company gift present experience idea result results
         problem problems issue issues complaint complaints flaw flaws downside drawback con cons pro
         pros plus bonus negative positive everything anything something nothing everyone anyone
         people person purpose point reason fact one ones place machine tool kit pair toy gadget
         appliance equipment system investment find solution alternative upgrade version seller
         vendor buyer manufacturer order kind type performance change plastic guy concept disappointment",
    ),
    (
        Class::LIGHT,
        "easy easier easily hard harder difficult simple use uses used using working made quality time
         times long longer short keep keeps kept take takes took put puts set up out off down over
         apart together around back give gives gave feel feels felt start starts started stop stops
         stopped quit day days week weeks month months year years hour hours minute minutes two three
         four five six couple high low new full stay stays stayed hold holds held turn turns turned
         run runs money penny huge after within less life help helps helped feature
         features amount allows provides offers properly
         let lets show shows say says tell see find extra whole entire different various multiple
         possible available included includes include due pieces part parts side end top bottom",
    ),
    (
        Class::PERSONAL,
        "i i'm im i've ive i'd i'll me my mine myself we we're we've us our ours he he's she she's him
         his her husband wife son daughter mom dad mother father sister brother friend boyfriend
         girlfriend grandson granddaughter niece nephew bought purchased ordered returned returning
         received tried sent threw paid called contacted gave guess hope thanks thank lol please
         birthday christmas today yesterday ago recommend recommended recommending love loved liked hate sorry saw see happy
         pleased impressed satisfied thrilled glad disappointed frustrated unhappy upset ended should return
         refund refused told buy buying thought",
    ),
    (
        Class::DEPENDENT,
        "that that's thats those other others another same either neither again then here now else
         which what what's who why how where whether if unless because than instead both latter former
         ones first second third last next previous old older original replacement star stars review
         reviews reviewers rating amazon above below mentioned said such otherwise anyway though
         however but would maybe probably perhaps compared unlike since until once already still finally due exception superior inferior none insane crazy killer wicked drawback different obviously latest update",
    ),
    (
        Class::FILLER,
        "also overall plus so unfortunately sadly honestly basically yes oh and additionally finally
         lastly secondly firstly first second now then actually definitely seriously otherwise
         anyway again just still pros cons pro con update , most importantly",
    ),
    (
        Class::UNREAL,
        "if unless whether hope hoped hoping hopefully worried worry afraid feared concerned nervous
         skeptical sceptical hesitant expecting assumed thought supposed supposedly claims claim
         claimed reviews reviewers heard wondering wonder might wanted expected say said complain
         complained mentioned",
    ),
    (
        Class::RIVAL,
        "old older previous prior last other others another former original cheaper different
         competing competitor competitors",
    ),
    (
        Class::EMPHASIS,
        "very really super extremely incredibly absolutely totally truly definitely actually simply
         literally amazingly insanely ridiculously indeed certainly honestly so quite also just",
    ),
    (
        Class::PROPERTY,
        "price value deal bargain size fit color colour design shape weight length height width
         quality material fabric scent smell flavor taste texture sound look style feature function
         grip finish speed capacity pain hassle nightmare breeze mess lot bit time morning year",
    ),
    (
        Class::USER,
        "kid kids child children baby babies toddler family dog dogs puppy cat cats pet pets hair skin
         face feet hands ears eyes teeth food water coffee clothes floor floors",
    ),
    (
        Class::EVENT,
        "broke died stopped quit failed fell leaked cracked rusted ripped tore lasted arrived came
         worked started work fit last hold stay charge connect come stick",
    ),
    (
        Class::FAULT,
        "leak leaks leaked leaking crash crashes crashed crashing freezes froze freezing rust rusts
         rusted rusting overheats overheated overheating disconnects disconnected disconnecting jams
         jammed jamming clogs clogged clogging wobbles squeaks rattles shrinks shrank shrunk fades faded
         peels peeled peeling melts melted sheds shedding lags",
    ),
    (
        Class::FRAME,
        "problem issue complaint downside drawback con negative gripe flaw thing part fact is was love
         like liked loved hate dislike found find noticed think feel appreciate say",
    ),
];

/// The name of an aspect, and words that make the same point about it when they are on the same
/// side: "not flimsy" and "sturdy". The vectors miss these, or put them no closer than opposites.
pub(super) const SAME_POINT: &[(&str, &str)] = &[
    (
        "price",
        "price pricey pricy cost costly value deal bargain affordable inexpensive expensive overpriced
         economical",
    ),
    ("price", "worth"),
    ("durability", "sturdy sturdier durable solid rugged robust flimsy fragile"),
    ("durability", "break broke broken snapped"),
    ("durability", "died dead dies defective faulty failed malfunctioned reliable unreliable"),
    ("comfort", "comfortable comfy uncomfortable"),
    ("noise", "noise noisy quiet quietly silent"),
    ("smell", "smell smelly odor odour scent fragrance stinks"),
    ("taste", "taste tasty flavor flavour delicious yummy"),
    ("picture", "picture photo pic image"),
    ("setup", "assemble install setup hookup"),
    ("instructions", "instructions directions"),
    ("speed", "fast quick quickly speedy"),
    ("ease", "easy easily simple ease"),
    ("difficulty", "hard difficult impossible"),
    ("look", "look"),
    ("look", "cute adorable"),
    ("look", "beautiful gorgeous attractive handsome stylish elegant ugly"),
    ("size", "big large"),
    ("size", "roomy spacious"),
    ("size", "small tiny compact"),
    ("size", "tight snug narrow"),
    ("weight", "lightweight weight"),
    ("leaks", "leak leaky leakage"),
    ("durability", "last lasting"),
    ("time", "day week month"),
];
