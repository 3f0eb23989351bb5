"""The words with which a chat model talks about a translation, or declines to make one."""

import re
from functools import cache
from typing import Literal, get_args

from qelens.text.languages import base_language

# `note` heads a note, before a colon. `reply` opens an answer. `unable` is "I cannot". `excuse` is the rest
# of a refusal: "sorry", "help", "language model". `asking` is "what", "where" and the like.
Topic = Literal["translation", "note", "reply", "unable", "excuse", "asking"]

# Patterns for the starts of words, in lower case. Semicolons part the topics, and spaces the patterns.
# An underscore stands for a space, and ~ for a few words.
_WORDS = {
    "ar": """(?:ال|لل|بال)?ترجم أترجم; ملاحظة ملحوظة; نعم بالتأكيد بالطبع إليك; لا_(?:يمكنني|أستطيع); آسف
        عذر أعتذر (?:ال)?مساعد كنموذج; ماذا أين كيف متى لماذا""",
    "bg": """превод превед; забележка бележка; да не разбира_се ето; не_мога; съжаляв помо[гщ]
        езиков_модел; какво къде кога защо""",
    "ca": "tradu; nota; sí no és_clar aquí_teniu; no_puc; ho_sento ajud model_de_ll; què quin",
    "cs": """překl přelož; poznámka pozn vysvětlení; ano ne jistě samozřejmě zde_je tady_je; nemohu
        nemůžu; omlouv líto bohužel pomo[cz] pomůž jazykový_model; co kde kdy proč jak kdo""",
    "da": """oversæt oversat; bemærk note; ja nej selvfølgelig her_er; jeg_kan~ikke kan_jeg~ikke; beklag
        undskyld hjælp sprogmodel; hvad hvor hvem""",
    "de": """übersetz; hinweis anmerkung anm erklärung erläuterung; ja nein natürlich gerne? sicher klar
        hier_(?:ist|sind); ich_kann~(?:nicht|kein) kann_ich~(?:nicht|kein); leid entschuldig
        (?:weiter)?helf (?:be)?hilf anfrage ki\\b sprachmodell; was wer wie wo wann warum welch""",
    "el": """μετ[άα]φρ; σημείωση; ναι όχι βεβαίως φυσικά ορίστε; δεν_μπορώ; λυπάμαι συγγνώμη βο[ηή]θ; τι
        πού πώς πότε γιατί""",
    "en": """translat; note nb n\\.b explanation; yes no sure certainly of_course okay absolutely
        here(?:_is|_are|['’]s); i_(?:can['’]?t|can_?not|won['’]t|will_not|must_decline)
        i(?:_am|['’]m)_(?:unable|not_able) i_do(?:n['’]t|_not)_feel_comfortable; sorry apolog
        unfortunately help assist request comply fulfil an_ai\\b language_model; what who where when why
        how which""",
    "es": """tradu; nota explicación; sí no claro por_supuesto aquí_(?:está|tienes?); no_puedo; lo_siento
        lament disculp ayud solicitud ia\\b modelo_de_leng; qué quién dónde cuándo cómo cuál cuánt""",
    "fa": "ترجمه; توجه نکته یادداشت; بله خیر البته حتما; نمی.?توانم; مت[اأ]سف کمک مدل_زبان; چرا کجا چگونه",
    "fi": """käänn kääntä; huom; kyllä toki tietysti tässä_on; en_(?:valitettavasti_)?(?:voi|pysty);
        pahoi anteeksi valitettava aut[ta] tekoäly kielimall; mikä mitä missä miksi kuka miten""",
    "fr": """tradu; note remarque nb explication; oui non bien_sûr certainement voici;
        je_ne_(?:peux|suis_pas_en_mesure); désolé excus malheureusement aide demande ia\\b
        modèle_de_lang; quel qui où quand pourquoi comment combien""",
    "he": """[הלב]?תרגו?ם; הערה; כן בטח כמובן הנה; (?:אני_לא|איני|אינני)_יכול; מצטער לעזור לסייע כמודל;
        מה איפה מתי למה""",
    "hi": """अनुवाद; नोट टिप्पणी ध्यान_दें; हाँ ज़रूर बिल्कुल; मैं~नहीं_(?:कर|दे)_सकत; क्षमा माफ खेद मदद
        सहायता; कहाँ क्यों कैसे""",
    "hr": """prijevod prevod preve; napomena; da ne naravno evo; ne_mogu; žao_mi nažalost pomo[ćg]; što
        šta gdje kada zašto kako""",
    "hu": """(?:le)?fordít; megjegyzés; igen természetesen íme; nem_(?:tudok|tudom|segíthetek); sajn
        segít nyelvi_modell; hol mikor miért hogyan""",
    "id": """(?:di|men)?t?erjemah; catatan; ya tentu berikut; saya_tidak_(?:dapat|bisa); maaf
        (?:mem)?bantu model_bahasa; siapa kapan mengapa bagaimana""",
    "it": """tradu tradott; nota spiegazione; sì no certo certamente ecco; non_(?:posso|sono_in_grado);
        (?:di)?spiac scus purtroppo aiut richiesta ia\\b modello_ling; cosa chi dove quando perché come
        qual""",
    "ja": """翻訳 [和英語直意]訳 訳文 訳[:：注]; 注 備考 補足 解説 説明; はい いいえ もちろん 以下 承知;
        できません かねます; 申し訳~(?:手伝|答え|応え|リクエスト|要望) お手伝い aiとして 言語モデル; 何
        どこ いつ なぜ""",
    "ko": """번역; 참고 주 설명; 네 아니요 물론 다음은; 수_없; 도와_?드 도움을_드 언어_모델
        죄송~(?:요청|답변); 무엇 어디 언제 왜""",
    "nb": """oversett oversatt; merk merknad; ja nei selvfølgelig her_er; jeg_kan~ikke kan_jeg~ikke;
        beklag dessverre hjelp språkmodell; hva hvor hvem""",
    "nl": """vertaa?l; opmerking let_op noot toelichting; ja nee natuurlijk zeker hier_is;
        ik_kan~(?:niet|geen) kan_ik~(?:niet|geen); sorry spijt helaas help verzoek taalmodel; wat wie
        waar wanneer hoe welk""",
    "pl": """tłumacz przetłumacz przekład; uwaga wyjaśnienie; tak nie oczywiście jasne oto;
        nie_(?:mogę|jestem_w_stanie); przeprasz przykro niestety pom[oó][cg] prośb model_język; co gdzie
        kiedy dlaczego jak kto""",
    "pt": """tradu; nota observação obs explicação; sim não claro certamente aqui_está;
        não_(?:posso|consigo); desculp lament sinto_muito ajud ia\\b modelo_de_ling; qual quem onde
        quando como quant""",
    "ro": """tradu; notă observație; da nu sigur desigur iată; nu_(?:te_|vă_)?pot; pare_rău scuz ajut; ce
        cine unde când cum""",
    "ru": """перев[оеё]д перевест; примечание прим пояснение; да нет конечно вот; не_с?могу; извини
        прости сожален помо[чгщ] запрос ии\\b языковая_модель; что кто где когда почему как сколько""",
    "sk": """prekl prelož; poznámka; áno nie samozrejme tu_je; nemôžem; ospravedl prepáč ľúto pomôc; čo
        kde kedy prečo ako kto""",
    "sv": """översätt översatt; obs anmärkning notera; ja nej visst självklart här_är; jag_kan~inte
        kan_jag~inte; ledsen tyvärr beklag hjälp språkmodell; vad var vem när hur""",
    "th": """แปล(?!ง); หมายเหตุ; ใช่ แน่นอน นี่คือ; (?:ฉัน|ผม)ไม่สามารถ; ขออภัย ขอโทษ ช่วย โมเดลภาษา;
        อะไร ที่ไหน ทำไม""",
    "tr": """çevir(?!im) tercüme; not açıklama; evet hayır elbette tabii i̇?şte;
        (?:olam|edem|yapam|çevirem|verem|getirem)(?:[ae]m|[iı]yorum); üzgün özür maalesef yardım
        yapay_zek; nerede neden nasıl""",
    "uk": """перекла; примітка пояснення; так ні звичайно звісно ось; не_з?можу; вибач на_жаль допомо
        запит мовна_модель; що хто де коли чому як скільки""",
    "vi": """bản_dịch dịch(?!_vụ); lưu_ý ghi_chú; vâng chắc_chắn đây_là dưới_đây; tôi_không_thể; xin_lỗi
        rất_tiếc giúp hỗ_trợ mô_hình_ngôn; tại_sao ở_đâu""",
    "zh": """翻[译譯] [译譯][文为為成注自] [直意][译譯]; [注註] [备備][注註] [说說]明 解[释釋]; 是的 不是
        [当當]然 好的 以下是; 我(?:[无無]法|不能); 抱歉 [对對]不起 [帮幫] [协協]助 [请請]求
        作[为為].{0,2}(?:ai|人工智) [语語]言模型; 什[么麼] 哪 怎[么麼]""",
}
_ALIKE = {"no": "nb", "nn": "nb", "bs": "hr", "sr": "hr", "ms": "id", "gl": "pt", "yue": "zh"}
_UNSPACED = ("ja", "ko", "th", "zh")


def has_chat_words(tag: str) -> bool:
    return _language(tag) in _WORDS


@cache
def chat_words(tag: str, topic: Topic) -> re.Pattern[str]:
    """A language's own, and the English ones, since a model falls back on those."""
    languages = sorted({_language(tag), "en"} & _WORDS.keys())
    return re.compile("|".join(pattern for language in languages for pattern in _patterns(language, topic)))


def _language(tag: str) -> str:
    return _ALIKE.get(base_language(tag), base_language(tag))


def _patterns(language: str, topic: Topic) -> list[str]:
    patterns = _WORDS[language].split(";")[get_args(Topic).index(topic)].split()
    if language in _UNSPACED:
        return [pattern.replace("_", " ").replace("~", ".{0,30}") for pattern in patterns]
    patterns = [pattern.replace("_", " ").replace("~", " (?:[^ .,]{1,30} ){0,6}") for pattern in patterns]
    # A pattern that starts with a letter is searched for ten times as fast as one that starts with \b.
    return [
        rf"{pattern[0]}(?<!\w.){pattern[1:]}"
        if pattern[0].isalpha() and pattern[1] != "?"
        else rf"\b{pattern}"
        for pattern in patterns
    ]
