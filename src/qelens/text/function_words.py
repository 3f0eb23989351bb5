"""Words that carry grammar and not content. A term never starts or ends with one."""

from functools import cache

# Those that are likeliest to turn up in place of another.
COMMON_LANGUAGES = "cs da de en es fi fr it nl pl pt ro ru sv tr uk".split()

# Single letters count as function words in every alphabet, so they are not listed.
_FUNCTION_WORDS = {
    "ar": """
        في من إلى الى على عن مع أو او أن ان إن لا لم لن ما هذا هذه ذلك تلك التي الذي الذين هو هي هم كان
        كانت يكون قد ثم كل أي بين بعد قبل عند إذا اذا حتى لكن يتم تم يمكن يجب غير
    """,
    "cs": """
        aby ale ani ano až bez bude budou by byl byla byli bylo byly být co což do ho jak jako je jeho
        jejich její jen jenž ještě ji již jsem jsme jsou jste k kde kdy když ke která které který kteří
        lze mezi musí může můžete na nad ne nebo nelze není než od po pod pokud pouze pro proto před při
        se si tak také tato ten tento to toto tyto už ve však za ze že
    """,
    "da": """
        af alle at blev blive bliver da de dem den denne der deres det dette din dit du efter eller en
        er et for fra han har hun hvad hvis hvor ikke jeg kan man med men mod når og også om op over på
        sig sin skal som så til ud under var ved vi vil være
    """,
    "de": """
        ab aber alle allem allen aller alles als also am an andere anderem anderen anderer anderes ans
        auch auf aus außer bei beide beiden beim bereits bin bis bitte da dabei dadurch dafür daher
        damit dann daran darauf daraus darf darin darüber das dass davon dazu dem den denen denn der
        deren des dessen dich die dies diese diesem diesen dieser dieses dir doch dort du durch dürfen
        ein eine einem einen einer eines einige einigen er es etwa etwas falls für gegen gewesen gibt
        habe haben hat hatte hatten hier hinter ich ihm ihn ihnen ihr ihre ihrem ihren ihrer ihres im
        immer in indem innerhalb ins ist ja je jede jedem jeden jeder jedes jedoch jetzt kann kein keine
        keinem keinen keiner keines konnte konnten können könnte man mehr mein meine mich mir mit muss
        möchten müssen nach neben nein nicht nichts nie noch nun nur ob oder ohne pro schon sehr sei
        sein seine seinem seinen seiner seit selbst sich sie sind so sobald soll sollen sollte sollten
        sondern sonst sowie sowohl um und uns unser unsere unter viel viele vom von vor war waren warum
        was weder wegen weil welche welchem welchen welcher welches wenn wer werden wie wieder will wir
        wird wo wollen worden wurde wurden während wäre würde würden zu zum zur zwischen über
    """,
    "en": """
        about above across after again against all almost along already also although always am among an
        and another any anything are aren around as at be because been before being below between both
        but by can cannot could couldn did didn do does doesn doing don done down during each eg either
        else etc even ever every everything few for from further had hadn has hasn have haven having he
        her here hers herself him himself his how however ie if in instead into is isn it its itself
        just least less ll many may me might more most much must my neither never no non nor not nothing
        now of off often on once one ones only onto or other others otherwise our ours out over own per
        please quite rather re really same several shall she should shouldn since so some something
        sometimes still such than that the their theirs them themselves then there therefore these they
        this those though through throughout thus to too toward towards under unless until up upon us
        usually ve very via was wasn we well were weren what when whenever where whereas whether which
        while who whom whose why will with within without won would wouldn yes yet you your yours
        yourself
    """,
    "es": """
        al algo algunos ante antes aquí así cada como con contra cual cuando cuál cómo de debe del desde
        después donde durante el ella ellas ellos en entre era es esa ese eso esta estas este esto estos
        está están fue ha han hasta hay la las le les lo los me mi muy más ni no nos otra otras otro
        otros para pero por porque puede pueden que qué se sea ser si sido sin sobre solo son su sus sí
        también te todas todo todos tu un una unas unos usted ya él
    """,
    "fi": """
        ei eivät eli en et että he hän ja jo joka jos jotka kaikki kanssa kuin kun me mikä minä mitä
        mutta myös ne niin nyt ole oli olla on ovat se sekä sen sinä sitä tai te tämä tämän tätä vain
        vai voi
    """,
    "fr": """
        afin ainsi alors après au aucun aucune aussi autre autres aux avant avec avez avoir car ce ceci
        cela celle celui ces cet cette ceux chaque chez comme dans de depuis des doit doivent donc dont
        du déjà elle elles en encore entre est et eux ici il ils je jusqu la le les leur leurs lorsqu
        lorsque lui ma mais me mes mon même ne ni non nos notre nous on ont ou où par parce pas pendant
        peut peuvent plus pour pouvez puis qu quand que quel quelle quelles quels qui sa sans se selon
        sera seront ses si soit son sont sous sur ta te tes ton tous tout toute toutes très tu un une
        vers veuillez vos votre vous était été être
    """,
    "hi": """
        का की के को में से पर और या है हैं था थे थी हो ने यह वह ये वे इस उस एक भी नहीं तो ही कि जो लिए
        साथ कर करें करने किया गया आप हम मैं
    """,
    "it": """
        ad agli ai al all alla alle allo anche ancora che chi ci come con cui da dagli dai dal dall
        dalla dalle degli dei del dell della delle dello deve di dopo dove ed era essere fra già gli ha
        hanno il in io la le lei lo loro lui ma mi molto ne negli nei nel nell nella nelle noi non ogni
        per perché più possono prima può quale quando quella quello questa queste questi questo se senza
        si sia solo sono stata stato su sua sue sui sul sull sulla suo tra tu tutte tutti tutto un una
        uno viene voi
    """,
    "km": """
        បាន ដែល ការ ភាព ត្រូវ ត្រូវតែ មិន ពុំ គ្មាន ក្នុង នៅ របស់ សម្រាប់ អាច ជា ឬ មាន ទៅ មួយ ដោយ នៃ នឹង និង នេះ នោះ ទេ
        ពី ដើម្បី លើ ថា វា តើ ចង់ ឲ្យ ឱ្យ អោយ ដែរ តែ គឺ តាម ឡើយ ៗ គ្នា ទាំង ទាំងអស់ ហើយ ប្រសិនបើ បើ កំពុង ជាមួយ សូម
        ប៉ុន្តែ អំពី ពេល អ្នក យើង ខ្ញុំ ណា ណាមួយ ដ៏ ក៏ មក ដល់ ជាង រួច ទៀត ផ្សេង គ្រប់ រវាង ព្រោះ ដូច ដូចជា គួរ នូវ
        ចំពោះ ខណៈ នានា ប៉ុណ្ណោះ
    """,
    "ko": """
        및 또는 그리고 그러나 그 이 저 수 등 것 더 또 때 있다 있는 있습니다 없습니다 합니다 위해
        위한 대한
    """,
    "lo": """
        ທີ່ ການ ຄວາມ ຂອງ ບໍ່ ບໍ່ໄດ້ ບໍ່ມີ ໄປ ມາ ທ່ານ ເຈົ້າ ຂ້ອຍ ເຮົາ ໄດ້ ນີ້ ນັ້ນ ສຳລັບ ຖືກ ສາມາດ ແລະ ຫຼື ຫລື ແຕ່ ເທິງ ແລ້ວ ເພື່ອ
        ກຳລັງ ທັງໝົດ ຈະ ຢູ່ ໆ ໃຫ້ ກັບ ໂດຍ ໄວ້ ມີ ຈາກ ໃນ ກະລຸນາ ເມື່ອ ເປັນ ແມ່ນ ຖ້າ ວ່າ ຕ້ອງ ຕ້ອງການ ດ້ວຍ ຍັງ ກໍ ກໍ່ ຊຶ່ງ
        ເຊິ່ງ ຢ່າງ ທຸກ ກວ່າ ເຖິງ ຕາມ ອື່ນ ໃດ ຄວນ ອາດ
    """,
    "my": """
        ကို များ တဲ့ ပါ ထား ရဲ့ နိုင် တယ် မှု ရှိ မှာ ဘူး ခု က မှ မ အတွက် နဲ့ နှင့် ခြင်း ဖို့ ဒီ ဒါ ဤ ထို နေ ဟာ ရန် မဲ့ မည် မယ်
        သည် သည့် သော ဖြစ် ရင် လျှင် ထဲ ပြီး ပြီ ရ သို့ သို့မဟုတ် တွင် ဖြင့် အား အဖြစ် သင် သင့် တွေ လည်း ခဲ့ စေ ပေါ် တခု
        တစ်ခု အားလုံး
    """,
    "nl": """
        aan af al alle als ben bij dan dat de deze die dit door dus een en er geen haar had heb hebben
        heeft het hier hij hoe hun ik in is je kan kunnen kunt maar me mee meer met mijn moet moeten na naar
        niet nog nu of om omdat onder ons ook op over te toe tot tussen uit uw van veel voor waar wanneer
        was wat we welke werd wij wil worden wordt zal ze zich zij zijn zo zonder zou
    """,
    "pl": """
        aby albo ale ani bez by być był była było były będzie co czy dla do gdy gdzie go ich jak jako je
        jego jej jest jeszcze jeśli już która które który lub ma mogą może można musi na nad nie niż od
        oraz po pod przed przez przy się są ta tak także te tego tej ten to tu tych tylko tym we za ze
        że
    """,
    "pt": """
        ao aos aqui as até cada com como da das de depois deve do dos ela elas ele eles em entre era
        essa esse esta estas este estes está estão eu foi foram há isso isto já lhe mais mas me meu
        muito na nas nem no nos num numa não nós os ou outra outro para pela pelas pelo pelos pode podem
        por porque qual quando que se seja sem ser seu seus sobre sua suas são só também tem todas todo
        todos um uma você
    """,
    "ro": """
        acest această aceste al ale am ar are au ca care ce cel cu că dacă dar de despre din după ea ei
        el este fi fost fără iar la le lor lui mai nu pe pentru poate prin până sau se sunt să un unei
        unui va în între şi și
    """,
    "ru": """
        без будет будут бы был была были было быть вам вас ваш ваша ваше ваши во вот все всего всех вы
        где да даже для до должен должна должно должны его ее если есть еще же за здесь из или им их как
        какие какой когда которая которого которое котором которые который которых кто ли либо между мне
        могут может можете можно мы на над нам нас не него нее нет ни них но об он она они оно от очень
        перед по под после при про свои свой себя со так также такие такой там те тем то того тоже
        только том тот ты уже чем через что чтобы эта эти этих это этого этой этом этот эту
    """,
    "sv": """
        alla att av blir de dem den denna deras dessa det detta din ditt du där efter eller en ett från
        för han har hon hur här inte jag kan man med men mot måste när och också om på sig sin ska som
        så till under upp ut utan vad var vara vi vid än är över
    """,
    "th": """
        ที่ ของ การ ความ ไม่ ไม่มี ไม่ได้ ใน จะ ได้ คุณ ฉัน เรา ท่าน มัน สามารถ นี้ นั้น หรือ และ แต่ ไป มา เป็น คือ มี สำหรับ ถูก
        ให้ กับ จาก ต้อง ต้องการ โดย แล้ว ด้วย เพื่อ ยัง ไว้ ขณะ ตาม กำลัง เมื่อ บน กัน ทั้งหมด ทั้ง ถ้า หาก ว่า ถึง อย่าง ซึ่ง
        ก็ ๆ ต่างๆ อื่น อื่นๆ ใด ใดๆ ทุก แต่ละ บาง กว่า เท่านั้น โปรด กรุณา ควร อาจ เพราะ เนื่องจาก ระหว่าง เกี่ยวกับ
        หรือไม่ ไหม อีก แก่ จึง เช่น เหล่า
    """,
    "tr": """
        ama ancak ben bir biz bu da daha de değil diye en gibi göre hem her ile ise için kadar ki lütfen
        mi mu mı ne olan olarak sen siz sonra tüm var ve veya ya yok çok önce şu
    """,
    "uk": """
        або але без буде був була були було бути вже ви від все всі для до де за його коли може можна ми
        на над не ні однак по при про під після та так також те того тільки цей це ці цього ця чи що щоб
        як яка який якщо які із їх її
    """,
    "zh": """
        一个 一些 一种 不 不会 不可 不是 不能 个 中 为 了 以 以上 以下 以及 会 但 何 使 其 具有
        到 则 可 可以 可能 后 和 在 如果 对 将 就是 已 应 应该 当 得 必须 所 所有 把 无 无法
        时 是 是否 更 最 有 未 未能 来 没有 用于 由 的 等 给 而 能 能够 至 被 要 让 该 请
        进行 需 需要 非 下 上 内 作为 成为 使得 属于 位于 来自 关于 有关 之 即 仅 只 只能 仅限
        此 这是 不要 不得 一部分 之一 之间 之前 之后 已经 两个 多个 一次 也 都 还 就 再 又 很 太
        越 较 要么 应当 将会 不再 尚未 并不 并非
    """,
}


@cache
def function_words(language: str) -> frozenset[str]:
    return frozenset(_FUNCTION_WORDS.get(language, "").casefold().split())
