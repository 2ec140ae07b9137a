## El registro

match-damaged = El partido { $id } está dañado, o es de una versión más nueva, y queda fuera. Los demás están enteros
last-match-unreadable = Ahora no se puede leer el último partido; queda guardado y empieza otro
ui-damaged = Estos partidos están dañados y quedan fuera:
