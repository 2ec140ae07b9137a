## La primera vez, y la elección de la cámara

ui-setup-language = Idioma
ui-setup-camera = ¿Qué cámara mira la mesa?
ui-setup-next = Seguir
ui-setup-back = Atrás
ui-setup-aim = Prueba un tiro desde cada asiento
ui-setup-skip = Saltar la prueba
ui-setup-play = Empezar a jugar
ui-source-change = Cambiar de cámara
ui-source-phone = Un celular
ui-source-phone-help = En el mismo wifi, sin instalar nada
ui-source-camera = La cámara de esta máquina
ui-source-camera-help = Una cámara web, o la de una Raspberry Pi
ui-source-stream = Una cámara de red
ui-source-stream-help = Por su dirección http:// o rtsp://
ui-source-none = Sin cámara
ui-source-none-help = Cada tiro se marca en la página
ui-source-webcam = Cámara
ui-source-address = Dirección
ui-source-connect = Conectar
ui-source-scan = Escanea esto con el celular que hará de cámara.
ui-source-warning = Su navegador avisará que la conexión no es privada, porque el certificado lo hizo esta máquina. Elige Configuración avanzada o Mostrar detalles, y sigue adelante.
ui-source-firewall = Si no carga nada, dale permiso a cacho en el cortafuegos de esta máquina, y apaga los datos móviles del celular.
ui-source-unreachable = Ningún celular llega a esta página: cacho se inició solo para esta máquina.
ui-source-share = Dejar que los celulares de este wifi abran la página
ui-source-players = Los jugadores escanean esto, para seguir y corregir el partido.
ui-source-mount = Fija la cámara de 40 a 55 cm sobre la mesa, mirando hacia abajo: en un soporte cenital, o en una tablita que sobresalga 30 cm de un estante o de una pila de cajas.
ui-backup = Guardar un respaldo
ui-report = Guardar un informe
ui-report-help = Con un informe, quienes hacen cacho ven por qué el partido salió así. Lleva los nombres de los jugadores y cada foto y repetición del partido, con su lista. No lleva códigos ni contraseñas.
ui-secure-help = El código solo viaja por una conexión segura. Tu navegador avisará que no es privada, porque el certificado lo hizo esta mesa. Elige Configuración avanzada o Mostrar detalles, y sigue adelante.
ui-secure = Ir a la página segura

## La prueba de la cámara

aim-throw = Tira cinco dados con el cubilete, desde cada asiento. Asientos vistos: { $seen } de { $seats }.
aim-seen = Se vieron los cinco dados, el cubilete y el brazo. Recoge los dados.
aim-same-seat = Ese asiento ya se vio. Si era otro, siéntense más separados.
aim-passed = Se vieron los dados, el cubilete y cada brazo. Recoge los dados: la mesa está lista.
aim-few = De los cinco dados solo se vieron { $count }. Tira más al centro de la imagen, o sube la cámara.
aim-many = Se vieron { $count } dados en un tiro. Despeja la mesa y tira cinco.
aim-no-cup = No se vio el cubilete. Vuélcalo dentro de la imagen, o sube la cámara.
aim-no-arm = No se vio el brazo. Sube la cámara hasta que el antebrazo salga en la imagen.
aim-doubt = { $why ->
    [small] Los dados se ven muy pequeños. Baja la cámara, o elige la lente principal del celular.
    [cut-off] Un dado quedó al borde de la imagen. Tira más al centro, o sube la cámara.
    [cocked] Un dado quedó montado o medio tapado. Tira otra vez.
    [glare] Un dado tiene un reflejo. Mueve la lámpara a un lado, o pon un paño.
    [dark] Falta luz. Pon una lámpara sobre la mesa.
    [blurred] Los dados se ven borrosos. Limpia la lente y afirma el soporte.
   *[other] Un dado no se lee bien. Revisa el tipo de dados, o enséñalos desde el Menú.
}

## El celular que hace de cámara

ui-phone-lens = Lente
ui-phone-tap-help = Este celular pide un toque para volver a filmar.
ui-phone-tap = Toca para seguir

## Navegadores viejos

old-browser = Este navegador es muy viejo para cacho, así que solo muestra el marcador. Los más viejos que sirven son { $oldest }. En una tele, conecta una computadora o un reproductor más nuevo.
