"""Words too common to say anything about the topic."""

import unicodedata
from functools import cache

# stopwordsiso's English list drops words such as "computer" and "research", so English has
# its own: function words, the most general verbs, and what people say while thinking.
_ENGLISH = """
a an the this that these those each every either neither some any no none all both few fewer
many much more most less least several enough other others another such same own

i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his
himself she her hers herself it its itself they them their theirs themselves one ones oneself
thou thee thy ye who whom whose which what whoever whatever whichever someone somebody something
anyone anybody anything everyone everybody everything nobody nothing

about above across after against along amid among amongst around as at before behind below
beneath beside besides between beyond by despite down during except for from in inside into near
of off on onto out outside over per since through throughout till to toward towards under unlike
until up upon via with within without

and or nor but so yet if unless because although though while whilst whereas whether than then
when whenever where wherever whereby wherein why how however therefore thus hence moreover
furthermore nevertheless nonetheless meanwhile otherwise instead thereby thereafter

am is are was were be been being have has had having do does did doing done can cannot could may
might must shall should will would ought become becomes became becoming get gets got getting go
goes going went gone make makes made let put say says said see seem seems seemed take give

not never ever always often sometimes again already also almost just only even still too very
quite rather really perhaps maybe else here there now once well away back together somehow
somewhere anywhere everywhere nowhere elsewhere indeed anyway mostly etc eg ie

two three four five six seven eight nine ten first last next former latter

n't ll ve re em ain't aren't can't couldn't didn't doesn't don't hadn't hasn't haven't isn't
mustn't needn't shan't shouldn't wasn't weren't won't wouldn't ain aren couldn didn doesn don hadn
hasn haven isn shouldn wasn weren wouldn gonna wanna gotta kinda sorta dunno cause

um umm uh uhm er erm ah oh ooh eh hm hmm mm mmm mhm huh yeah yep yup yes nope okay ok kay alright
like actually basically
"""

# Content words in stopwordsiso's German list that can carry a topic.
_KEPT = {"de": frozenset({"ernst", "jahr", "mensch", "menschen", "mittel", "recht", "uhr", "zeit"})}

# stopwordsiso lacks what people say in every sentence, and Chinese in its traditional spelling.
_ADDED = {
    "zh": """我們 你們 他們 她們 它們 咱們 這 這個 這些 這樣 這裡 這麼 這種 這邊 那個 那樣 那裡 那麼
    那邊 什麼 怎麼 怎樣 為什麼 為 為了 因為 對 對於 關於 由於 於 與 從 來 個 們 會 將 讓 給 說 還
    還有 沒 沒有 嗎 後 然後 以後 之後 最後 時 時候 過 不過 通過 裡 著 並 並且 雖然 當 當然 現在 已經
    應該 其實 一個 一樣 一點 別 卻 該 誰 幾 兩 無 較 總之 接下來 接下来 還是""",
    "ja": "僕 俺 皆様 今 今日 今回 次 最初 最後 本当 自分 方 時 事 人 中 話 感じ 一番 結構 多分",
    "ko": """오늘 오늘은 이번에는 다음은 다음에 지금 이제 먼저 정말 진짜 너무 그냥 약간
    안녕하세요 감사합니다 입니다 합니다 됩니다 있습니다 없습니다 했습니다 같습니다 것입니다 겁니다
    하겠습니다 보겠습니다 해요 돼요 있어요 없어요 같아요 거예요 있는 하는 되는 있고 하고 해서 제가
    저는 우리는 우리가 이거 이게 그거 그게 이렇게 그렇게 그런 이런 근데 것은 것을 것이
    여기까지입니다""",
    "th": "ครับ ค่ะ คะ นะ จ้ะ ผม ฉัน ดิฉัน คุณ มัน เนี่ย นี่ นั่น ไหม มั้ย ควร เรื่อง พูด มากๆ ตอน พอ อื่น",
}


@cache
def stop_words_for(language: str) -> frozenset[str]:
    """Return the lower-case stop words of a language; none if no library lists them."""
    if language == "en":
        return frozenset(_ENGLISH.split())
    import stopwordsiso

    listed = frozenset(word.casefold() for word in stopwordsiso.stopwords(language))
    listed |= frozenset(unicodedata.normalize("NFKC", _ADDED.get(language, "")).split())
    return listed - _KEPT.get(language, frozenset())
