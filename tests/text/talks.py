"""One model-written talk in several languages, a clause a line, and captions made from it."""

TALKS = {
    "zh": """我們今天來談談臺灣的夜市
夜市通常在傍晚開始營業
每個夜市都有自己的招牌小吃
你吃過臭豆腐嗎？
接下來介紹高速鐵路的發展
高速鐵路連接了西部的主要城市
搭乘鐵路之前最好先預訂車票
週末的車票很快就會賣完""",
    "ja": """今日は味噌汁の作り方を紹介します
まず鍋に水を入れて昆布を浸します
昆布は沸騰する前に取り出してください
味噌は火を止めてから溶かしましょう
次は自転車の修理について話します
自転車のタイヤは毎週確認したいですね
ブレーキの調整には工具が必要です
チェーンにも油を差しておきましょう""",
    "th": """วันนี้เราจะมาเรียนวิธีหุงข้าวกันนะครับ
ก่อนอื่นต้องล้างข้าวให้สะอาด แล้วพักไว้
ใส่ข้าวลงในหม้อแล้วเติมน้ำให้พอดี
รอจนข้าวสุกแล้วจึงเปิดฝาหม้อครับ
ต่อไปเป็นเรื่องการซ่อมจักรยานที่บ้าน
ยางของจักรยานควรตรวจทุกสัปดาห์
ถ้าโซ่จักรยานมีเสียงดังให้หยอดน้ำมัน
เบรกที่ดีทำให้ขี่จักรยานได้ปลอดภัยครับ""",
    "ko": """오늘은 집에서 김치를 담그는 방법을 알려 드리겠습니다
먼저 배추를 반으로 잘라서 소금에 절여 주세요
배추가 부드러워지면 찬물에 세 번 정도 헹굽니다
양념은 고춧가루와 마늘을 섞어서 미리 만들어 두세요
다음으로 자전거를 고치는 방법에 대해 이야기하겠습니다
자전거 타이어는 일주일에 한 번씩 확인해야 합니다
체인에서 소리가 나면 기름을 조금 발라 주세요
브레이크가 잘 듣는지도 꼭 살펴보시기 바랍니다""",
    "en": """Today we will bake a simple loaf of bread.
First mix the flour with warm water.
The dough has to rest for an hour.
OK
Next we will mend a bicycle.
You should check the tyres every week.
A noisy chain needs a little oil.
Good brakes keep you safe on the road.""",
    "es": """Hoy vamos a hornear un pan sencillo.
Primero mezcla la harina con agua tibia.
La masa tiene que reposar una hora.
OK
Ahora vamos a arreglar una bicicleta.
Hay que revisar las ruedas cada semana.
Una cadena ruidosa necesita un poco de aceite.
Unos buenos frenos te protegen en la carretera.""",
}
LINES = {language: talk.split("\n") for language, talk in TALKS.items()}


def in_turn(texts, length=3.0, pause=0.0, start=1.0):
    """Return (start, end, text) for texts that are shown one after another."""
    starts = (start + index * (length + pause) for index in range(len(texts)))
    return [(at, at + length, text) for at, text in zip(starts, texts, strict=True)]


def _clock(seconds):
    return f"{int(seconds // 60):02}:{seconds % 60:06.3f}"


def vtt(cues):
    return "WEBVTT\n\n" + "".join(f"{_clock(a)} --> {_clock(b)}\n{text}\n\n" for a, b, text in cues)


def srt(cues):
    times = (f"00:{_clock(a)} --> 00:{_clock(b)}".replace(".", ",") for a, b, _ in cues)
    rows = enumerate(zip(times, cues, strict=True), 1)
    return "".join(f"{number}\n{time}\n{cue[2]}\n\n" for number, (time, cue) in rows)


def ass(*tracks):
    """Give each track a style of its own."""
    events = [
        f"Dialogue: 0,0:{_clock(a)[:-1]},0:{_clock(b)[:-1]},Style{number},,0,0,0,,"
        + text.replace("\n", r"\N")
        for number, cues in enumerate(tracks)
        for a, b, text in cues
    ]
    return "\n".join(["[Script Info]", "[Events]", *events])
