"""Labels for sounds, such as "[Music]" or "(lacht)".

Brackets also hold words, as in the anonymised "I moved from [City] with [my sister]". So a label
goes only if it is known to name a sound.
"""

import re
from functools import lru_cache


def _any_of(words: str) -> str:
    """Make a pattern of a list of words, in which "_" stands for a space."""
    return "(?:" + "|".join(words.split()).replace("_", " ") + ")"


# These tell a sound wherever they stand in a label: "laughs a little", "unv., Handy klingelt".
_TELLING = _any_of(r"""
    laughs laughing chuckles chuckling giggles giggling coughs coughing sighs sighing
    clear(?:s|ing)_(?:\w+_)?throat inaudibl[ey] indistinct(?:ly)? indiscernible unintelligible
    cross_?talk (?:blank|no|end_of)_audio no_speech non_english foreign_language
    overlapping_(?:speech|voices|talk) (?:talking|speaking)_over
    lacht kichert hustet seufzt weint stöhnt räuspert klingelt unverständlich unv
    rit tousse soupire ríen? tose suspira onverstaanbaar смеется смеётся неразборчиво
""")
# These do so only at the end: "upbeat music" and "door slams", but not "music teacher".
_LAST = _any_of(r"""
    (?:gasp|groan|grunt|sniff|yawn|scoff|scream|whisper|applaud|cheer|moan|murmur|mutter)(?:s|ing)
    (?:stammer|stutter|beep|bleep|chirp|creak|honk|knock|clatter|bang|howl|wail|roar)(?:s|ing)
    (?:sneez|sniffl|mumbl|exhal|inhal|whistl|rustl|rumbl|snor|scrap|shuffl|breath|buzz)(?:es|ing)
    (?:slam|sob|clap|hum|tap)(?:s|[mbp]ing) (?:crash|splash)(?:es|ing) cries crying typing ringing
    (?:phone|bell|doorbell|alarm)_rings door_(?:open|clos)(?:e?s|ing) dogs?_bark(?:s|ing)
    wind_blow(?:s|ing) throat_clearing music applause laughter laugh chuckle cough sigh noises?
    silence pauses? static chatter footsteps thunder beep bleep
    musik applaus beifall lachen gelächter husten seufzen räuspern stille schweigen \w*geräusche?
    muziek gelach musikk musiikkia? muzyka hudba müzik zene muzică
    музыка музика аплодисменты смех тишина шум
""")
_GOING_ON = _any_of(r"""
    play(?:s|ing) continu(?:es|ing) (?:start|stop|end|fade|swell)s fading in out over on at the
    door background distance from audience \w{4,}ly spielt läuft im hintergrund
""")
# These do so at the start, since their languages put the noun first: "musique douce".
_FIRST = _any_of(r"""
    musique applaudissements rires? bruits? soupirs? toux m[uú]sica aplausos? applausi risas
    risos risadas risat[ae] ru[ií]dos? rumore sil[eê]ncio silenzio pausa inaudível
    ininteligible incomprensibile incompréhensible
""")
# These do so only alone.
_ALONE = _any_of(r"""
    sound unclear phonetic foreign singing speaker_turn
    speak(?:s|ing)_(?:in_)?\w+(?:ish|ese|an|ch|ic)
    applåder skratt oklaski śmiech alkış gülüşmeler μουσική χειροκροτήματα γέλια موسيقى تصفيق ضحك
    מוזיקה संगीत เพลง âm_nhạc tepuk_tangan 音[楽乐樂] 拍手 掌[声聲] 鼓掌 笑[い声聲]? 음악 박수 웃음
""")
_SOUND = re.compile(
    rf"(?:\S+ )*{_TELLING}(?: \S+)*|(?:\S+ )*{_LAST}(?: {_GOING_ON})*|{_FIRST}(?: \S+)*|{_ALONE}"
)
# "[my music]" and "[school of music]" stand for what someone said.
_SAID = re.compile(r"(?:i|we|you|my|our|your|his|her|their|the|mein\w*)\b|.*\b(?:of|for) (?!audio)")
_LONGEST_LABEL = 6
_SECONDS = re.compile(r"(?<=\d) ?(?:s|se[ck]s?|seconds?|sekunden)\b")
# Brackets on a word, as in "a[i]", are part of it.
_LABEL = re.compile(
    r"""(?=[\[(<*（【♪♫])(?:(?<![A-Za-z0-9])(?:
      \[[^\[\]]{1,60}\] | \([^()]{1,60}\) | <[^<>]{1,60}> | \*[^*]{1,60}\*
    ) | （[^（）]{1,60}） | 【[^【】]{1,60}】 | ^[♪♫ ]+$)""",
    re.VERBOSE,
)
# A pause, a bleep, notes, or one of Whisper's own tokens.
_WORDLESS = re.compile(r"\[[.…?_♪♫\s]+\]|\((?:\.{1,3}|…)\)|[♪♫ ]+|<\|[\w.]+\|>|\[_[A-Z]+_\d*\]")


@lru_cache(1000)
def is_sound(label: str) -> bool:
    """Say whether a label, with or without its brackets, names a sound."""
    words = re.findall(r"[^\s\d!-/:-@\[-`{-~（）【】♪♫…]+", _SECONDS.sub("", label.lower()))
    text = " ".join(words)
    return len(words) <= _LONGEST_LABEL and bool(_SOUND.fullmatch(text)) and not _SAID.match(text)


def is_sound_line(line: str) -> bool:
    return line.startswith(("[", "(")) and bool(_LABEL.fullmatch(line)) and is_sound(line)


def without_sounds(text: str) -> tuple[str, int]:
    """Return the text without its sound labels, and how many there were."""
    kept, position = [], 0
    for label in _LABEL.finditer(text):
        if _WORDLESS.fullmatch(label[0]) or is_sound(label[0]):
            kept.append(text[position : label.start()])
            position = label.end()
    return "".join(kept) + text[position:], len(kept)
