"""Model-written packs: the same sixty everyday words in each language."""

words = str.split

ENGLISH = words("""
    cat dog horse fish bird wolf bear snake apple bread cheese milk wine sugar egg sun moon star
    sea river mountain forest snow rain fire island king doctor soldier teacher pirate school
    church hospital bridge castle bank theatre train ship airplane car book letter key clock
    window table knife mirror gold ring hat shoe heart eye tooth piano ball flower
""")

RUSSIAN = words("""
    кошка собака лошадь рыба птица волк медведь змея яблоко хлеб сыр молоко вино сахар яйцо
    солнце луна звезда море река гора лес снег дождь огонь остров король врач солдат учитель
    пират школа церковь больница мост замок банк театр поезд корабль самолёт машина книга письмо
    ключ часы окно стол нож зеркало золото кольцо шляпа ботинок сердце глаз зуб пианино мяч
    цветок
""")

SPANISH = words("""
    gato perro caballo pez pájaro lobo oso serpiente manzana pan queso leche vino azúcar huevo
    sol luna estrella mar río montaña bosque nieve lluvia fuego isla rey médico soldado maestro
    pirata escuela iglesia hospital puente castillo banco teatro tren barco avión coche libro
    carta llave reloj ventana mesa cuchillo espejo oro anillo sombrero zapato corazón ojo diente
    piano pelota flor
""")

# A vocabulary that is quick to prepare and still plays: `Languages(ai, models, SMALL_VOCABULARY)`.
SMALL_VOCABULARY = 1000
