## La primera vez, y la elección de la cámara

ui-setup-language = Idioma
ui-setup-camera = ¿Qué cámara mira la mesa?
ui-setup-next = Seguir
ui-setup-back = Atrás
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
ui-secure-help = El código solo viaja por una conexión segura. Tu navegador avisará que no es privada, porque el certificado lo hizo esta mesa. Elige Configuración avanzada o Mostrar detalles, y sigue adelante.
ui-secure = Ir a la página segura

## El celular que hace de cámara

ui-phone-lens = Lente
ui-phone-tap-help = Este celular pide un toque para volver a filmar.
ui-phone-tap = Toca para seguir

## Navegadores viejos

old-browser = Este navegador es muy viejo para cacho, así que solo muestra el marcador. Los más viejos que sirven son { $oldest }. En una tele, conecta una computadora o un reproductor más nuevo.
