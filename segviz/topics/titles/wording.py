"""What each language puts in a title, and what it leaves out."""

import re
from dataclasses import dataclass
from itertools import product


@dataclass(frozen=True)
class Wording:
    """The defaults serve a language that has no entry.

    Attributes:
        conjunction: Makes one title of two phrases.
        links: What may stand between two noun phrases inside one phrase.
        vague: Words that say too little to be in a title.
        vague_alone: Those of them that may end a set term, such as "use case".
        plain: Nouns that are too little for a title, besides the language's commonest.
        fillers: Words that a question or a clause is better without.
        greetings: A pattern for the first words of a recording, in lower case.
        farewells: The same for its last words.
    """

    conjunction: str = ", "
    links: frozenset[str] = frozenset()
    vague: frozenset[str] = frozenset()
    opening: str = ""
    closing: str = ""
    greetings: str = "(?!)"
    farewells: str = "(?!)"
    colon: str = ": "
    vague_alone: frozenset[str] = frozenset()
    plain: frozenset[str] = frozenset()
    fillers: frozenset[str] = frozenset()

    def paired(self, first: str, second: str) -> str:
        conjunction = self.conjunction
        if conjunction == " y " and re.match("h?[ií](?![aeo])", second.lower()):
            conjunction = " e "
        if conjunction == "与":  # Latin letters stand apart from Chinese ones.
            conjunction = " " * first[-1].isascii() + conjunction + " " * second[0].isascii()
        return first + conjunction + second


def _links(text: str) -> frozenset[str]:
    return frozenset(link.strip() for link in text.split(","))


def _with_articles(prepositions: str, articles: str) -> frozenset[str]:
    pairs = product(prepositions.split(), ["", *articles.split()])
    return frozenset(" ".join(pair).strip() for pair in pairs)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


WORDINGS = {
    "en": Wording(
        " and ",
        _with_articles(
            "of in for on with without between as from to against behind and versus vs vs.",
            "the a an your",
        ),
        _words(
            """thing things stuff lot lots bit bits kind kinds sort sorts bunch couple way ways guy
            guys folks terms sense fact course today tomorrow yesterday tonight thanks thank hello
            hi hey sir ma'am madam dear sorry sure right cool great good nice interesting different
            whole little certain particular specific actual able pretty awesome amazing crazy fine
            big huge obvious possible various similar second third entire mean guess moment minute
            minutes times instance regard respect deal rest blah inaudible crosstalk laughter
            people question questions example point idea case cases reason figure plenty morning
            afternoon evening name episode including regarding according talking speaking
            hundreds thousands millions dozens regards glad mind addition comparison front top"""
        ),
        "Introduction",
        "Closing remarks",
        r"\b(welcome|hello|hi|good (morning|afternoon|evening)|my name is|today|thanks?)\b",
        r"\b(thanks?|bye|goodbye|see you|next (time|week)|that.s (all|it))\b",
        vague_alone=_words("case cases point name question questions times sense"),
        plain=_words(
            """woman women kid kids house quote quotes joke jokes tip tips topic topics podcast
            conversation listeners segment advice opinion opinions perspective welcome live"""
        ),
        fillers=_words("actually really just basically exactly even also um uh"),
    ),
    "de": Wording(
        " und ",
        _words("der des einer eines vom im am beim zur zum als ohne und oder versus vs vs.")
        | _with_articles("von in mit bei zwischen", "der dem den")
        | _with_articles("für gegen durch", "die das den"),
        _words(
            """ding dinge dingen sache sachen leute leuten thema themen frage fragen art weise
            bisschen prinzip endeffekt grunde fall fälle punkt moment sinne mal hallo danke dank
            halt okay äh ähm klar genau super cool ahnung ende seite richtung stelle paar zeug
            ganze ganzes gewisse bestimmte verschiedene interessante spannende eigentliche
            ganzen gewissen bestimmten verschiedenen irgendwelche irgendwelchen irgendeine
            beispiel beispiele episode folge gefühl meinung teil hand hause
            grund bereich richtige richtigen coole cooles tolle guter gutes gute guten
            millionen milliarden dutzende sogenannte sogenannten sogenannter sogenanntes anstelle
            jenseits verfügung betracht zusammenhang hilfe falle zuge"""
        ),
        "Einleitung",
        "Abschluss",
        r"\b(willkommen|hallo|moin|servus|guten (morgen|tag|abend)|heute|begrüßen?)\b",
        r"\b(danke?|tschüss|ciao|wiedersehen|wiederhören|bis (bald|dann|zum nächsten|nächste))\b",
        plain=_words("mann frau tag tage job jahr jahre jahrhundert zitat satz podcast tipp tipps"),
        fillers=_words(
            "denn eigentlich überhaupt jetzt halt mal dann auch äh ähm quasi irgendwie eben genau"
        ),
    ),
    "fr": Wording(
        " et ",
        _links("de, du, des, d', de la, de l', d'un, d'une, en, et"),
        _words(
            """chose choses truc trucs gens fois cas exemple sorte genre manière suite part section
            situé située appelé appelée nommé nommée"""
        ),
        "Introduction",
        "Conclusion",
        r"\b(bienvenue|bonjour|bonsoir|salut|aujourd.hui)\b",
        r"\b(merci|au revoir|à bientôt|à la prochaine)\b",
        " : ",
    ),
    "es": Wording(
        " y ",
        _links("de, del, de la, de los, de las, de un, de una, en, y"),
        _words("cosa gente caso casos tema montón continuación figura llamado llamada"),
        "Introducción",
        "Cierre",
        r"\b(bienvenid[oa]s?|hola|buen[oa]s (días|tardes|noches)|hoy)\b",
        r"\b(gracias|adiós|hasta (luego|pronto|la próxima))\b",
    ),
    "zh": Wording(
        "与",
        _links("的"),
        _words("东西 事情 时候 情况 方面 大家 例子 使用 进行 需要 可能 没有 看到 具有 问题 接下来"),
        "开场",
        "结语",
        "欢迎|大家好|你好|今天",
        "谢谢|感谢|再见|下期",
        "：",
    ),
}


def wording_for(language: str) -> Wording:
    return WORDINGS.get(language, Wording())
