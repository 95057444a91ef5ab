<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="fountain" tilewidth="138" tileheight="153" tilecount="4" columns="4">
 <image source="../art/fountain_frames.png" width="552" height="153"/>
 <tile id="0">
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="18" width="126" height="126">
    <ellipse/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="0" duration="140"/>
   <frame tileid="1" duration="140"/>
   <frame tileid="2" duration="140"/>
   <frame tileid="3" duration="140"/>
  </animation>
 </tile>
</tileset>
