<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="brazier" tilewidth="60" tileheight="117" tilecount="4" columns="4">
 <image source="../art/brazier_frames.png" width="240" height="117"/>
 <tile id="0">
  <objectgroup draworder="index" id="2">
   <object id="1" x="7" y="61" width="46" height="46">
    <ellipse/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="0" duration="120"/>
   <frame tileid="1" duration="120"/>
   <frame tileid="2" duration="120"/>
   <frame tileid="3" duration="120"/>
  </animation>
 </tile>
</tileset>
