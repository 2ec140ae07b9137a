## El registro

match-damaged = El partido { $id } está dañado, o es de una versión más nueva, y queda fuera. Los demás están enteros
last-match-unreadable = Ahora no se puede leer el último partido; queda guardado y empieza otro
ui-damaged = Estos partidos están dañados y quedan fuera:

## La revisión

cheered = { $cheer } · { $why }
reopened = Aquí se decidió la mano, y luego se reabrió
hand-changed = Esa mano cambió desde que la abriste. Vuelve a mirarla
not-corrected = El juego siguió y la corrección no se hizo. Hazla de nuevo
past-corrected = En un partido anterior: { $what }
ui-guessed = supuesto por el árbitro
ui-strike-asks = ¿Tacharla?
ui-no-pictures = ¿Sin las fotos?
ui-no-pictures-help = Las fotos y las repeticiones necesitan el código de la mesa.
ui-save-words = Guardar solo el texto
ui-missed-last = Faltó una última jugada
ui-score-is-right = El marcador está bien
ui-set-right = Arreglar el partido
ui-set-right-help = Toca lo que esté mal. Todo, menos los volteos, anula la mano en juego.
ui-give = Esta mano la ganó
ui-give-missed = Una mano que no se vio la ganó
ui-done = Listo
ui-judge-these = Juzgar estos dados
ui-judge-help = Esto es lo que leo. Toca un dado para corregirlo.
ui-judge-blank = Toca cada hueco y elige qué muestra ese dado.
ui-judge-yes = Sí, juzgarlos
ui-judge-swap = Son al revés
ui-look-again = Mirar otra vez
ui-missing-die = Un dado que no se ve
ui-earlier = Anteriores
ui-undo-correction = Deshacer la última corrección
ui-missed-here = Falta una jugada antes de esta
ui-as-read = Cuenta distinto de lo leído:
ui-save-evidence = Guardar para enviar
ui-replay = Repetición
ui-replay-pause = Parar la repetición
ui-replay-slow = Cámara lenta
ui-replay-back = Un cuadro atrás
ui-replay-on = Un cuadro adelante
ui-correct-anyway = ¿Corregir de todos modos?

## Límites

line-too-long = una línea admite { $most } caracteres, y esta tiene más
file-too-big = el archivo pasa del límite de { $most } MB
settings-too-much = hay un número demasiado grande, o demasiados corchetes anidados
output-full = no se puede escribir la salida: el disco está lleno
