<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="props" tilewidth="252" tileheight="252" tilecount="14" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image source="../art/pillar.png" width="72" height="144"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="4" y="82" width="46" height="46">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="1">
  <image source="../art/stump.png" width="60" height="87"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="4" y="34" width="46" height="46">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="2">
  <image source="../art/barrel.png" width="45" height="78"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="33" width="36" height="36">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="3">
  <image source="../art/banner.png" width="42" height="69"/>
 </tile>
 <tile id="4">
  <image source="../art/window.png" width="54" height="66"/>
 </tile>
 <tile id="5">
  <image source="../art/ivy.png" width="96" height="108"/>
 </tile>
 <tile id="6">
  <image source="../art/ivy_short.png" width="96" height="36"/>
 </tile>
 <tile id="7">
  <image source="../art/compass.png" width="192" height="192"/>
 </tile>
 <tile id="8">
  <image source="../art/rug.png" width="84" height="129"/>
 </tile>
 <tile id="9">
  <image source="../art/moss.png" width="144" height="108"/>
 </tile>
 <tile id="10">
  <image source="../art/moss_small.png" width="90" height="66"/>
 </tile>
 <tile id="11">
  <image source="../art/firelight.png" width="252" height="252"/>
 </tile>
 <tile id="12">
  <image source="../art/glimmer.png" width="108" height="108"/>
 </tile>
 <tile id="13">
  <image source="../art/moonlight.png" width="78" height="72"/>
 </tile>
</tileset>
