## Pantallas

cheer-win = ¡GANÓ!
this-evening = esta noche
table-code = Código
no-page = La página no está activa

## El menú

menu-main = Menú
menu-cancel = Volver al partido
menu-undo = Deshacer
menu-redo = Rehacer
menu-set-right = Arreglar el partido
menu-pause = Pausa
menu-resume = Seguir jugando
menu-new-match = Nuevo partido
menu-fair-dice = ¿Dados limpios?
menu-phone = Celular: código y QR
menu-teach = Enseñar los dados
menu-language = English
menu-shut-down = Apagar
setting-of = { $what }: { $seat }
setting-is = { $what }: { $now }
setting-count = { $what } { $now }: { $seat }
menu-give = Esta mano la ganó
menu-give-missed = Faltó una mano de
menu-judge = Juzgar estos dados
judge-hand = { $dice }  { $seat }
menu-judge-yes = Sí, juzgarlos
menu-judge-whose = Son de otro
menu-missed-throw = Faltó un tiro
menu-missed-reroll = Faltó una repetición
menu-dice = Los cinco: { $dice }
menu-correct = Corregir este fallo
menu-overrule = Anular la falta
menu-correct-die = Corregir un dado
menu-strike = Eso no pasó
menu-which-die = ¿Qué dado?
menu-really = El { $face } en verdad era
menu-game = Juego
menu-players = Jugadores
menu-preset = Reglas de la casa
menu-sets = Juegos de dados
menu-dice-kind = Dados
preset-own = Las nuestras
dice-kind = { $kind ->
    [poker] De póker
   *[pips] De puntos
}
sets-name = { $sets ->
    [n1] Uno compartido
    [n2] Uno cada uno
   *[nauto] Automático
}

## Piezas

part-name = { $part ->
    [oled] OLED
    [gpio] LED y botones
    [disk] Disco
    [web] Página
   *[camera] Cámara
}
part-failed = { part-name } no funciona: { $why }
part-back = { part-name }: ya funciona
picture-blank = La cámara está a oscuras, o tapada
disk-full = Disco lleno: el juego sigue sin guardarse
disk-failed = No puedo escribir en el disco: el juego sigue sin guardarse
journal-set-aside = El registro estaba dañado; queda como { $file } y empieza otro
cannot-resume = El último partido no encaja con las reglas de hoy; queda guardado y empieza otro
not-available = Para eso hace falta la cámara o el servicio instalado
shutting-down = Apagando. Desenchufa cuando la pantalla se apague
shut-down-failed = Sin permiso para apagar: { $why }

## Enseñanza

teach-show = Pon todos tus dados con { $face } arriba ({ $number } de 6)
teach-done = Dados aprendidos
teach-alike = Las caras { $first } y { $second } me parecen iguales. No aprendí nada
teach-stopped = Enseñanza cancelada. No aprendí nada
